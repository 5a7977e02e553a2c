// Self-check questions. Answers are kept for as long as the tab, and the self-check page has them in its link.

import { keep, recall } from "./kept.js";
import { isRevisit, parameter } from "./link.js";
import { Problems } from "./problems.js";

const UNANSWERED = "-";

export class Quiz {
  constructor(root, outline, host, onchange) {
    Object.assign(this, { count: outline.questions, onchange });
    const problems = root.querySelector(".problems");
    this.problems = problems && new Problems(problems, outline.homes, host, onchange);
    this.forms = [...root.querySelectorAll(".question")];
    this.score = root.querySelector(".self-check .score");
    for (const form of this.forms) {
      form.onsubmit = (event) => {
        event.preventDefault();
        this.#set(this.#letters.with(form.dataset.number - 1, form.elements.answer.value));
        form.focus({ preventScroll: true }); // its button has gone
      };
      form.querySelector(".see").onclick = () => keep("question", form.dataset.at);
    }
    this.score?.querySelector("button").addEventListener("click", () => {
      for (const form of this.forms) form.reset();
      keep("question", "");
      this.#set([]);
      this.forms[0].focus();
    });
  }

  get #letters() {
    return [...(recall("answers") ?? "").padEnd(this.count, UNANSWERED).slice(0, this.count)];
  }

  /** The parameters that are the problems' on this page, though a figure elsewhere has one of the same name. */
  get parameters() {
    return this.problems ? ["seed"] : [];
  }

  /** What the page's link holds of the answers and the problems. */
  get link() {
    const letters = this.#letters;
    const hasAnswers = this.score && letters.some((letter) => letter !== UNANSWERED);
    return { ...(hasAnswers && { answers: letters.join("") }), ...this.problems?.link };
  }

  /** The question or problem that the reader last left for its figure, if this is the self-check page. */
  get leftAt() {
    return this.score ? recall("question") : null;
  }

  /** A link that is newly opened brings its own round of answers. One reached by Back or a reload may be out of date. */
  follow() {
    const linked = this.score ? parameter("answers") : null;
    if (linked !== null && !(isRevisit() && recall("answers") !== null)) {
      const isOffered = (letter, index) => this.#reasons(this.forms[index]).some((r) => r.dataset.reason === letter);
      const letters = [...linked].slice(0, this.forms.length);
      keep("answers", letters.map((letter, index) => (isOffered(letter, index) ? letter : UNANSWERED)).join(""));
      keep("question", "");
    }
    this.#draw();
    this.problems?.follow();
  }

  #reasons(form) {
    return [...form.querySelectorAll("[data-reason]")];
  }

  #set(letters) {
    keep("answers", letters.join(""));
    this.#draw();
    this.onchange();
  }

  #draw() {
    let [answered, right] = [0, 0];
    for (const form of this.forms) {
      const letter = this.#letters[form.dataset.number - 1];
      const isAnswered = letter !== UNANSWERED;
      for (const radio of form.elements.answer)
        radio.checked = radio.value === letter || (!isAnswered && radio.checked);
      for (const reason of this.#reasons(form)) reason.hidden = reason.dataset.reason !== letter;
      form.querySelector("fieldset").disabled = form.querySelector("button").hidden = isAnswered;
      form.querySelector(".see").hidden = !isAnswered;
      answered += isAnswered;
      right += letter === form.dataset.right;
    }
    if (!this.score) return;
    this.score.hidden = !answered;
    this.score.querySelector("strong").textContent = `${right} right of ${answered} answered.`;
  }
}
