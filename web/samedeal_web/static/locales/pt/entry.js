export default {
  "signin.title": "Entrar",
  "signin.about":
    "Digite seu código de recuperação. Ou, em um aparelho onde você já joga, abra Perfil e escolha “Adicionar um aparelho”.",
  "signin.code": "Código",
  "signin.replace": "Trocar de jogador?",
  "signin.replace.safe":
    "Este aparelho joga como {name}. Ao entrar, esse jogador é substituído aqui; o código de recuperação dele o traz de volta.",
  "signin.replace.unsafe":
    "Este aparelho joga como {name}, que não tem código de recuperação. Ao entrar, esse jogador é substituído aqui, e as partidas dele podem ser perdidas.",
  "signin.switch": "Trocar",
  "signup.title": "Boas-vindas a {name}",
  "signup.about": "Escolha um nome e jogue. Não precisa de e-mail.",
  "signup.invite": "Código do convite",
  "signup.go": "Começar a jogar",
  "signup.already": "Você já joga aqui, como {name}.",
  "signin.linked":
    "Este link conecta você neste aparelho e vale uma vez. Toque em “Entrar” para usá-lo.",
};
