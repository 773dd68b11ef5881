"""The messages' words, in each language."""

from samedeal_server.webhooks.messages import Language

TEXTS: dict[Language, dict[str, str]] = {
    "en": {
        "test": "{group}: this is a test. Winners and tournaments will be announced here.",
        "day": "{group}: the winners of {date}",
        "winner": "{game}: {names} (score {score})",
        "round": "{name}: round {first} of {rounds} is open, until {time}.",
        "rounds": "{name}: rounds {earlier} and {last} of {rounds} are open, until {time}.",
        "result": "{name} is over.",
        "place": "{medal} {player} (points: {points})",
        "date": "%Y-%m-%d",
        "guest": "Guest",
        "anonymous": "Anonymous",
    },
    "fr": {
        "test": "{group} : ceci est un test. Les gagnants et les tournois seront annoncés ici.",
        "day": "{group} : les gagnants du {date}",
        "winner": "{game} : {names} (score {score})",
        "round": "{name} : la manche {first} sur {rounds} est ouverte, jusqu’au {time}.",
        "rounds": (
            "{name} : les manches {earlier} et {last} sur {rounds} sont ouvertes, jusqu’au {time}."
        ),
        "result": "Le tournoi {name} est terminé.",
        "place": "{medal} {player} (points : {points})",
        "date": "%d/%m/%Y",
        "guest": "Invité",
        "anonymous": "Anonyme",
    },
    "pt": {
        "test": "{group}: isto é um teste. Os vencedores e os torneios serão anunciados aqui.",
        "day": "{group}: os vencedores de {date}",
        "winner": "{game}: {names} (pontuação {score})",
        "round": "{name}: a rodada {first} de {rounds} está aberta, até {time}.",
        "rounds": "{name}: as rodadas {earlier} e {last} de {rounds} estão abertas, até {time}.",
        "result": "O torneio {name} terminou.",
        "place": "{medal} {player} (pontos: {points})",
        "date": "%d/%m/%Y",
        "guest": "Visitante",
        "anonymous": "Anônimo",
    },
}
