"""`samedeal review`."""

import json
from collections.abc import Sequence

from samedeal_engine import coach
from samedeal_server.cli.console import Row, counting, print_rows, warn_if_not_compiled
from samedeal_server.cli.options import AsJson, RecordFile


def review(file: RecordFile, as_json: AsJson = False) -> None:
    """Judge each move of a game record by the cards that had been shown: skill, and luck."""
    from samedeal_server.cli.record_file import read_record

    record = read_record(file)
    record.replay()  # which names an illegal move, or a score that differs
    warn_if_not_compiled()
    with counting("Judging moves"):
        moves = coach.judge(record)
    summary = coach.summary(moves)
    if as_json:
        rows = [{"move": m.move, "best": m.best, "cost": m.cost, "win": m.win} for m in moves]
        print(json.dumps({"accuracy": summary.accuracy, "luck": summary.luck, "moves": rows}))
    else:
        print_rows([_row(*move) for move in enumerate(moves, 1)], False, "No move stands.")
        print("", *_verdicts(moves, summary), sep="\n")


def _row(number: int, judged: coach.Judgement) -> Row:
    return {
        "#": number,
        "move": judged.move,
        "verdict": judged.kind,
        "better": judged.better.move if judged.better else None,
        "cost": f"{judged.cost:.1f}" if judged.cost else None,
        "luck": f"{judged.luck:+.1f}" if round(judged.luck, 1) else None,
        "wins": f"{judged.win:.0%}",
    }


def _verdicts(moves: Sequence[coach.Judgement], summary: coach.Summary) -> list[str]:
    lines = [
        f"Accuracy {summary.accuracy:.0f} of 100; choices: {summary.choices}; "
        f"luck: {summary.luck:+.1f} points."
    ]
    for index in summary.costliest:
        judged = moves[index]
        why = f" {judged.better.move} {judged.better.reason}." if judged.better else ""
        lines.append(f"Move {index + 1}, {judged.move}, cost {judged.cost:.1f} points.{why}")
    if (unlucky := summary.unlucky) is not None:
        lines.append(f"Move {unlucky + 1}, {moves[unlucky].move}, was right, and turned out badly.")
    return lines
