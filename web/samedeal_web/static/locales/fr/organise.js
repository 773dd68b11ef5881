export default {
  "organise.about":
    "Choisissez une formule et changez ce que vous voulez. Vous aurez ensuite un lien à partager.",
  "organise.kind": "Formule",
  "organise.live": "Coupe en direct",
  "organise.live.about":
    "Cinq manches de trois minutes, à la suite. Tout le monde joue en même temps.",
  "organise.friday": "D’ici vendredi",
  "organise.friday.about":
    "Cinq manches, toutes ouvertes jusqu’au jour de votre choix. Chacun joue quand il veut.",
  "organise.league": "Championnat",
  "organise.league.about":
    "Une manche par jour pendant 30 jours. Les 20 meilleures de chacun comptent.",
  "organise.name": "Nom du tournoi",
  "organise.mixed": "Plusieurs jeux",
  "organise.atOnce": "L’ouvrir tout de suite",
  "organise.start": "Début",
  "organise.until": "Ouvert jusqu’au",
  "organise.zone": "Fuseau horaire",
  "organise.more": "Modifier les manches",
  "organise.bestOf": "Retenues",
  "organise.length.seconds": "Durée de jeu",
  "organise.length.spare": "Retard permis",
  "organise.length.gap": "Pause",
  "organise.length.open": "Ouverte pendant",
  "organise.group": "Qui peut s’inscrire",
  "organise.anyone": "Quiconque a le lien",
  "organise.outline": "{terms}, du {from} au {to}, à votre heure.",
  "organise.create": "Créer le tournoi",
  "organise.fault": "Le serveur n’accepte pas cette valeur.",
  "organise.fault.time": "Indiquez un jour et une heure.",
  "organise.fault.past": "Ce moment est déjà passé.",
  "organise.fault.far": "Il doit commencer dans les {days} jours.",
  "organise.fault.soon": "Il faut au moins {time} après le début.",
  "organise.fault.late": "Il faut au plus {days} jours après le début.",
  "organise.fault.count": "Indiquez un nombre entier de 1 à {most}.",
  "organise.tools": "Organisation",
  "organise.startNow": "Commencer maintenant",
  "organise.startNow.about":
    "La première manche ouvre dans dix secondes. Toutes les manches, et la fin, avancent d’autant.",
  "organise.move": "Déplacer le début",
  "organise.move.about":
    "Dans votre fuseau horaire. Toutes les manches, et la fin, se décalent d’autant.",
  "organise.rename": "Renommer",
  "organise.entrants": "Inscrits",
  "organise.remove.about":
    "Cette personne quitte le classement et ne joue plus de manche. Vous pouvez la réadmettre jusqu’à la fin.",
  "organise.close": "Clore la manche {round}",
  "organise.cancel": "Annuler le tournoi",
  "organise.cancel.about":
    "Il s’arrête maintenant pour tout le monde, et personne ne reçoit de médaille. C’est définitif.",
  "organise.again": "Le refaire",
};
