"""`samedeal verify`."""

import json

from samedeal_server.cli.options import AsJson, RecordFile


def verify(file: RecordFile, as_json: AsJson = False) -> None:
    """Replay a game record. Exits 1 on an illegal move or a score that differs."""
    from samedeal_server.cli.record_file import read_record

    game = read_record(file).replay()
    score, ranked = game.position.score, game.ranked
    if as_json:
        result = ranked._asdict() | {"steps": game.ranked_steps}
        print(json.dumps({"score": score, "status": game.status, "ranked": result}))
        return
    print(f"The record is valid: {game.status}, with a score of {score}.")
    frozen = ", then frozen" if ranked.frozen else ""
    seconds, ms = divmod(ranked.ms, 1000)
    moves = f"{game.ranked_steps} moves"
    if ranked.actions != game.ranked_steps:
        moves += f" ({ranked.actions} with the free draws)"
    print(f"Ranked: {ranked.score} in {moves} and {seconds}.{ms:03} s{frozen}.")
