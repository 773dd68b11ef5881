"""What the page predicts of each position and move."""

import json

from samedeal_engine.games import variant_of

PREDICT = """async (text) => {
  const main = document.querySelector("script[type=module]").src;
  const answers = [];
  for (const [family, view, move] of JSON.parse(text)) {
    const rules = await import(new URL(`games/${family}/predict.js`, main));
    const outcome = rules.play(view, move);
    const awaits = rules.awaitsCard(outcome.view);
    const finish = rules.finish?.(view);
    const free = Boolean(rules.isFree?.(view, move));
    answers.push({...outcome, awaits, finish, free, moves: rules.moves(view),
                  next: rules.moves(outcome.view), won: rules.won(outcome.view)});
  }
  return JSON.stringify(answers);
}"""


def along(start, line):
    for move in line:
        yield start, move
        start = start.play(move)


async def predictions(visit, cases):
    page = await visit("learn/tripeaks")
    asked = [(variant_of(state).family, state.view(), move) for state, move in cases]
    return json.loads(await page.evaluate(PREDICT, json.dumps(asked)))
