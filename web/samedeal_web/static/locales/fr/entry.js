export default {
  "signin.title": "Se connecter",
  "signin.about":
    "Saisissez votre code de récupération. Ou bien, sur un appareil où vous jouez déjà, ouvrez Profil puis « Ajouter un appareil ».",
  "signin.code": "Code",
  "signin.replace": "Changer de joueur ?",
  "signin.replace.safe":
    "Cet appareil joue sous le nom de {name}. Ce joueur sera remplacé ici ; son code de récupération permet de le retrouver.",
  "signin.replace.unsafe":
    "Cet appareil joue sous le nom de {name}, qui n’a pas de code de récupération. Ce joueur sera remplacé ici, et ses parties risquent d’être perdues.",
  "signin.switch": "Changer",
  "signup.title": "Bienvenue sur {name}",
  "signup.about": "Choisissez un nom et jouez. Aucun e-mail n’est demandé.",
  "signup.invite": "Code d’invitation",
  "signup.go": "Commencer à jouer",
  "signup.already": "Vous jouez déjà ici, sous le nom de {name}.",
  "signin.linked":
    "Ce lien vous connecte sur cet appareil, et ne sert qu’une fois. Appuyez sur « Se connecter » pour l’utiliser.",
};
