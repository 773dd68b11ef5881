"""python -m bench.coach [TABLE...] [--variant VARIANT] [--share SHARE]"""

from argparse import ArgumentParser

from bench.coach import bots, hints, picking, reviews, scouts
from samedeal_engine import VARIANTS
from samedeal_engine.solver import COMPILED

# Each table's measure, and how many deals it takes.
TABLES = {
    "bots": (bots.strength, 1000),
    "picking": (picking.cost, 60),
    "skill": (picking.skill, 60),
    "hints": (hints.followed, 20),
    "reviews": (reviews.cost, 30),
    "accuracy": (reviews.accuracy, 100),
    "chances": (reviews.chances, 1000),
    "scouts": (scouts.flagged, 60),
}

parser = ArgumentParser()
parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
parser.add_argument("--variant", action="append", choices=VARIANTS)
parser.add_argument("--share", type=float, default=1, help="of the usual number of deals")
args = parser.parse_args()
if unknown := set(args.tables) - set(TABLES):
    parser.error(f"no such table: {', '.join(unknown)}")

print(f"The solver is {'' if COMPILED else 'not '}compiled.")
for name in args.tables or TABLES:
    measure, deals = TABLES[name]
    for number, variant in enumerate(args.variant or VARIANTS):
        row = {name: variant} | measure(variant, round(deals * args.share))
        heading = [[], row, ["---"] * len(row)] if number == 0 else []
        for cells in (*heading, row.values()):
            print(f"| {' | '.join(cells)} |" if cells else "", flush=True)
