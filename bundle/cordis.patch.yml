# The row has no `config`: an override replaces that object whole, so the defaults
# live in lib/settings.js.
- insert:
    - id: aoci-driver
      name: dsh-aoci-driver
