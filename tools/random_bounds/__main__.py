from collections import Counter

import click

from tools.random_bounds.compare import GENERATORS, Comparison, compare

_MIX = ("nests", *GENERATORS)
_COLUMNS = Comparison._fields[1:]


@click.command()
@click.option("--count", default=2000, show_default=True, help="How many programs to try.")
@click.option("--seed", default=1, show_default=True, help="The first program's seed.")
@click.option(
    "--kind",
    "kinds",
    type=click.Choice(list(GENERATORS)),
    multiple=True,
    default=_MIX,
    help="Try only this kind.",
)
@click.option("--show-misses", is_flag=True, help="Print the programs with a missed fault too.")
def main(count: int, seed: int, kinds: tuple[str, ...], show_misses: bool) -> None:
    """Compare the analysis with brute force. Fail on any false alarm or false proof of safety."""
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in (*kinds, "all")}
    for number in range(seed, seed + count):
        kind = kinds[number % len(kinds)]
        result = compare(kind, number)
        for row in (kind, "all"):
            totals[row].update({name: len(getattr(result, name)) for name in _COLUMNS}, programs=1)
        problems = {"false alarm": result.false_alarms, "false proof": result.false_proofs}
        if show_misses:
            problems["miss"] = result.faults - result.found
        for problem, lines in problems.items():
            if lines:
                click.echo(f"// {kind} {number}: {problem} on lines {sorted(lines)}\n{result.text}")
    names = "programs", *_COLUMNS
    click.echo(" " * 10 + "".join(f"{name.replace('_', ' '):>14}" for name in names))
    for kind, total in totals.items():
        click.echo(f"{kind:<10}" + "".join(f"{total[name]:>14}" for name in names))
    raise SystemExit(bool(totals["all"]["false_alarms"] or totals["all"]["false_proofs"]))


main()
