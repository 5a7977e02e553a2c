"""One line for each measurement, and the list of targets missed."""

missed = []
_section = ""


def heading(text):
    global _section
    _section = text
    print(f"\n## {text}", flush=True)


def line(what, value, unit, *, least=None, most=None, note=""):
    target = f"≥ {least:.3g}" if least is not None else f"≤ {most:.3g}" if most is not None else ""
    ok = (least is None or value >= least) and (most is None or value <= most)
    print(f"{what:<58} {value:>8.3g} {unit:<6} {target:<8} {'' if ok else 'MISSED':<6} {note}".rstrip(), flush=True)
    if not ok:
        missed.append(f"{_section}: {what}: {value:.3g} {unit}, target {target}")
