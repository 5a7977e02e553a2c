// A figure's state, and the frame that goes with it: looked up in a table where possible, else asked for.
// lib/figure/payloads.py describes what Python sends.

import { nearest, same, textAt } from "./dom.js";

const IN_FLIGHT = 2; // with one, a slow link or a busy page would idle for a round trip between frames
const TABLES_KEPT = 8;

export class Model {
  /** The controls that have been set, as the link writes them. */
  link = {};
  /** Every state has a version, which is higher than those before it. */
  #version = 0;
  #shown = { version: 0, link: {} };
  #asked = new Set();
  #tables = new Map(); // null while one is on its way
  #lent = null;
  #tableIndex = 0; // of the slider moved last

  /**
   * `source.ask` takes a request and promises Python's reply; `source.isStored`, if there is one, says whether that
   * needs no Python, and `source.inFlight` how many may be asked at once. With no source, the figure has only what
   * it is loaded with.
   * `listener` has shown(isNewBackdrop), waited() and tell(message).
   */
  constructor(source, listener) {
    Object.assign(this, { source, listener });
  }

  /** Whether the frame is behind the controls. */
  get isBehind() {
    return this.#shown.version < this.#version;
  }

  get isSettled() {
    return !this.isBehind && ![...this.#tables.values()].includes(null);
  }

  /** The controls that vary in the table that is held or wanted. */
  get #swept() {
    return this.backdrop.tables[this.#tableIndex] ?? [];
  }

  control(name) {
    return this.backdrop.controls.find((control) => control.name === name);
  }

  canSet(name) {
    return Boolean(this.source) || this.#swept.includes(name);
  }

  /** What a control is set to, or null if it follows another control, as z does p. */
  value(name, link = this.link) {
    const follows = this.backdrop.controls.some(
      (c) => c.kind === "number" && c.name in link && c.clears.includes(name),
    );
    return link[name] ?? (follows ? null : this.control(name).default) ?? null;
  }

  number(name) {
    return Number(this.value(name) ?? this.frame.values[name][this.row]);
  }

  /** A control's value as its box shows it. */
  written(name) {
    return String(this.value(name) ?? this.text(name)).replace("-", "−");
  }

  text(name) {
    return textAt(this.frame.texts[name], this.row);
  }

  /** The link after some changes. A null takes a control back to its default. */
  #after(changes) {
    const link = { ...this.link };
    for (const name of Object.keys(changes)) for (const other of this.control(name)?.clears ?? []) delete link[other];
    for (const [name, value] of Object.entries(changes)) {
      if (value == null) delete link[name];
      else link[name] = String(value);
    }
    return link;
  }

  /** Whether making these changes would change nothing. */
  isAt(changes) {
    const after = this.#after(changes);
    return this.backdrop.controls.every(({ name }) => same(this.value(name), this.value(name, after)));
  }

  /** With no source, the distance between the values that a control can take. */
  stride(name) {
    if (this.source) return null;
    const [first, second] = [...new Set(this.#table.values[name])];
    return second - first;
  }

  /**
   * Goes to a figure, in the state that a link gives. `standIn` is a stored state to show while Python starts.
   * `table` takes the place of the first table that is wanted, until the next `open`.
   */
  open(figure, link, { standIn, table } = {}) {
    this.#tables.delete(this.#lent?.name);
    this.#lent = table ? { table } : null;
    const isSameFigure = figure === this.#shown.figure;
    const needsStandIn = !isSameFigure && standIn && this.source.isStored?.({ figure, link }) === false;
    this.figure = figure;
    this.wanted = needsStandIn ? link : null;
    this.#moveTo(needsStandIn ? standIn : link);
  }

  /** Takes a reply that holds everything, as a saved file does. */
  load({ backdrop, frame, row = 0, link, table, presets }) {
    Object.assign(this, { backdrop, link, presets });
    this.#tables = new Map(table ? [["", table]] : []);
    this.#show(frame, row, this.#version, link, true);
  }

  /** `preset` is the label of the preset that makes these changes, if one does. */
  set(changes, preset) {
    const index = this.backdrop.tables.findIndex((names) => Object.keys(changes).every((name) => names.includes(name)));
    if (index >= 0) this.#tableIndex = index;
    const link = this.#after(changes);
    if (this.presets?.[preset]) {
      this.link = link;
      this.#show(this.presets[preset], 0, ++this.#version, link);
      return;
    }
    this.#moveTo(link);
    if (index >= 0) this.fetchTable();
  }

  #moveTo(link) {
    this.link = { ...link };
    this.#version++;
    if (!this.#lookUp()) this.#request();
  }

  #show(frame, row, version, link, isNewBackdrop = false) {
    Object.assign(this, { frame, row });
    this.#shown = { version, link: { ...link }, figure: this.figure };
    this.listener.shown(isNewBackdrop);
  }

  /** Names the table for where the other controls are. A loaded figure has just one. */
  get #tableName() {
    if (!this.source) return "";
    const others = this.backdrop.controls.filter(({ name }) => !this.#swept.includes(name));
    return JSON.stringify([this.key, this.#tableIndex, others.map(({ name }) => String(this.value(name)))]);
  }

  get #table() {
    return this.figure === this.#shown.figure ? this.#tables.get(this.#tableName) : undefined;
  }

  /** Shows the table's row for the present state, if it has one. With no source, the nearest row will do. */
  #lookUp() {
    const table = this.#table;
    const given = table ? this.#swept.filter((name) => this.value(name) !== null) : [];
    if (!table?.values || !given.length) return false;
    const wanted = given.map((name) => [table.values[name], this.number(name)]);
    const distance = (_, row) => wanted.reduce((sum, [values, value]) => sum + Math.abs(values[row] - value), 0);
    const row = nearest(wanted[0][0], distance);
    if (this.source && (distance(null, row) !== 0 || given.some((name) => this.link[name] === ""))) return false;
    if (!this.source)
      for (const name of given) this.link[name] = String(Number(table.values[name][row].toPrecision(12)));
    this.#show(table, row, this.#version, this.link);
    return true;
  }

  /** Few requests are in flight, and the next is for whatever the state is by then. */
  async #request() {
    const [version, request] = [this.#version, { figure: this.figure, link: { ...this.link }, key: this.key }];
    const hasRoom = this.#asked.size < (this.source.inFlight ?? IN_FLIGHT) || this.source.isStored?.(request);
    if (!this.isBehind || this.#asked.has(version) || !hasRoom) return;
    this.#asked.add(version);
    const reply = await this.source.ask(request);
    this.#asked.delete(version);
    if (version > this.#shown.version && request.figure === this.figure) {
      if (reply.error) this.#giveUp(version, reply.error);
      // Marks for a backdrop that another reply has since replaced are no use.
      else if (reply.backdrop || reply.key === this.key) this.#receive(reply, request.link, version);
    }
    this.listener.waited();
    this.#request();
  }

  /** The controls go back to the state on show, so that they never disagree with its numbers. */
  #giveUp(version, error) {
    if (version !== this.#version) return;
    if (this.#shown.figure === this.figure) {
      this.link = { ...this.#shown.link };
      this.#show(this.frame, this.row, version, this.link);
    } else {
      this.#shown.version = version;
    }
    this.listener.tell(error);
  }

  #receive({ backdrop, frame, key, link, notices }, sent, version) {
    for (const name of Object.keys(sent).filter((name) => this.link[name] === sent[name])) {
      if (name in notices) delete this.link[name];
      else if (name in link) this.link[name] = link[name];
    }
    const isNewBackdrop = key !== this.key;
    if (isNewBackdrop) {
      Object.assign(this, { backdrop, key });
      this.#tableIndex = 0;
    }
    this.#show(frame, 0, version, version === this.#version ? this.link : sent, isNewBackdrop);
    if (Object.keys(notices).length) this.listener.tell(Object.values(notices).join(" "));
    if (this.wanted) this.open(this.figure, this.wanted);
    if (isNewBackdrop) this.fetchTable();
  }

  /** Makes ready the table of the slider with this name, or else of the one moved last. */
  async fetchTable(slider) {
    const index = this.backdrop.tables.findIndex((names) => names.includes(slider));
    if (index >= 0) this.#tableIndex = index;
    if (!this.source || !this.backdrop.tabulated || this.figure !== this.#shown.figure) return;
    const name = this.#tableName;
    if (this.#lent && !this.#lent.name) {
      this.#lent.name = name;
      this.#tables.set(name, this.#lent.table);
    }
    const link = Object.fromEntries(Object.entries(this.link).filter(([control]) => !this.#swept.includes(control)));
    const request = { figure: this.figure, link, table: this.#tableIndex };
    const isFetching = [...this.#tables.values()].includes(null);
    if (this.#tables.has(name) || (isFetching && !this.source.isStored?.(request))) return;
    const key = this.key;
    this.#tables.set(name, null);
    const reply = await this.source.ask(request);
    // An empty table is not asked for again. It stands for an error, or for a state that has another backdrop.
    this.#tables.set(name, reply.key === key ? reply.table : {});
    if (this.#tables.size > TABLES_KEPT) this.#tables.delete(this.#tables.keys().next().value);
    if (this.isBehind) this.#lookUp();
    this.listener.waited();
  }
}
