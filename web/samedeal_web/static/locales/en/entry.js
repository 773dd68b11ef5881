export default {
  "signin.title": "Sign in",
  "signin.about":
    "Type your recovery code. Or, on a device where you already play, open Profile and choose “Add a device”.",
  "signin.code": "Code",
  "signin.replace": "Switch player?",
  "signin.replace.safe":
    "This device plays as {name}. Signing in replaces that player here; their recovery code brings them back.",
  "signin.replace.unsafe":
    "This device plays as {name}, who has no recovery code. Signing in replaces that player here, and their games may be lost.",
  "signin.switch": "Switch",
  "signup.title": "Welcome to {name}",
  "signup.about": "Choose a name, and play. No email is needed.",
  "signup.invite": "Invitation code",
  "signup.go": "Start playing",
  "signup.already": "You already play here, as {name}.",
  "signin.linked":
    "This link signs you in on this device, and works once. Press “Sign in” to use it.",
};
