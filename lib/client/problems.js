// The numeric problems of lib/homework. Python draws and marks them, and its replies are kept for as long as the tab.

import { keep, recall } from "./kept.js";
import { isRevisit, parameter, readLink, urlOf } from "./link.js";

const FRESH_SEEDS = 10_000; // few enough digits to read out to a class

/** A seed's { seed, statements, attempts }, the last two by kind of problem; or null if this tab has not had it. */
const recallSet = (seed) => JSON.parse(recall(`problems-${seed}`));
const keepSet = (set) => keep(`problems-${set.seed}`, JSON.stringify(set));
const statusOf = (form) => form.querySelector("[role=status]");

export class Problems {
  /** The set that is shown, and the seed that Python is being asked for. */
  #set;
  #wanted = null;

  /** `homes` has each figure's page. */
  constructor(root, homes, host, onchange) {
    Object.assign(this, { root, homes, host, onchange });
    this.chooser = root.querySelector(".seed");
    this.forms = [...root.querySelectorAll(".problem")];
    this.firstSeed = this.chooser.elements.seed.defaultValue;
    const statements = this.forms.map((form) => [form.dataset.kind, form.querySelector(".statement").innerHTML]);
    this.#set = recallSet(this.firstSeed) ?? {
      seed: this.firstSeed,
      statements: Object.fromEntries(statements),
      attempts: {},
    };
    keepSet(this.#set);

    this.chooser.onsubmit = (event) => {
      event.preventDefault();
      this.#choose(this.chooser.elements.seed.value);
    };
    this.chooser.elements.fresh.onclick = () => this.#choose(String(Math.floor(Math.random() * FRESH_SEEDS)));
    for (const form of this.forms) {
      form.onsubmit = (event) => {
        event.preventDefault();
        this.#check(form);
      };
      form.querySelector(".see").onclick = () => keep("question", form.dataset.at);
    }
  }

  /** What the page's link holds of the problems: nothing, until a seed has been chosen or a problem tried. */
  get link() {
    const seed = this.#wanted ?? (recall("seed") && this.#set.seed);
    return seed ? { seed } : {};
  }

  /** Shows the link's seed, or else the last that this tab had. */
  follow() {
    const { seed } = readLink(["seed"]);
    if (seed !== undefined && !isRevisit() && parameter("answers") === null) keep("question", "problems");
    const chosen = seed ?? recall("seed");
    if (chosen === null) this.#show(this.#set);
    else this.#open(chosen);
  }

  #choose(seed) {
    this.#open(seed);
    this.onchange();
  }

  async #open(seed) {
    const known = recallSet(seed);
    if (known) return this.#use(known);
    this.chooser.elements.seed.value = seed;
    statusOf(this.chooser).textContent = "";
    this.#wait(seed);
    const { problems, error } = await this.host.ask({ seed });
    if (seed !== this.#wanted || !this.root.isConnected) return;
    if (problems) this.#use(recallSet(problems.seed) ?? { ...problems, attempts: {} });
    else {
      this.#show(recallSet(recall("seed")) ?? this.#set);
      statusOf(this.chooser).textContent = `${error} These are the problems of seed ${this.#set.seed}.`;
    }
    this.onchange();
  }

  /** Another seed's problems must not be taken for the ones that are on their way. */
  #wait(seed) {
    this.#wanted = seed;
    this.root.ariaBusy = this.chooser.ariaBusy = seed === null ? null : "true";
  }

  #use(set) {
    keep("seed", set.seed);
    keepSet(set);
    this.#show(set);
  }

  #show(set) {
    this.#set = set;
    this.#wait(null);
    this.chooser.elements.seed.value = set.seed;
    statusOf(this.chooser).textContent = "";
    for (const form of this.forms) {
      form.querySelector(".statement").innerHTML = set.statements[form.dataset.kind];
      form.elements.answer.value = set.attempts[form.dataset.kind]?.answer ?? "";
      form.querySelector("details").open = false;
      this.#draw(form);
    }
  }

  async #check(form) {
    const [{ seed }, { kind }, answer] = [this.#set, form.dataset, form.elements.answer.value];
    keep("seed", seed);
    this.onchange();
    statusOf(form).textContent = "";
    form.ariaBusy = "true";
    const { marking, error } = await this.host.ask({ seed, kind, answer });
    // The reader may have gone on to another seed or page meanwhile.
    const set = recallSet(seed);
    if (marking) set.attempts[kind] = { answer, ...marking };
    keepSet(set);
    if (seed !== this.#set.seed) return;
    this.#set = set;
    this.#draw(form, error);
  }

  #draw(form, error) {
    const attempt = this.#set.attempts[form.dataset.kind];
    form.ariaBusy = null;
    form.elements.answer.ariaInvalid = error ? "true" : null;
    if (error) statusOf(form).textContent = error;
    else statusOf(form).innerHTML = attempt?.verdict ?? "";
    form.querySelector(".afterwards").hidden = !attempt;
    form.querySelector(".solution").innerHTML = attempt?.solution ?? "";
    if (attempt) {
      const { figure, link } = attempt;
      form.querySelector(".see").href = urlOf(this.homes[figure], { figure, ...link });
    }
    const [attempts, tally] = [Object.values(this.#set.attempts), this.root.querySelector(".tally")];
    tally.hidden = !attempts.length;
    tally.textContent = `${attempts.filter(({ right }) => right).length} of ${this.forms.length} problems solved.`;
  }
}
