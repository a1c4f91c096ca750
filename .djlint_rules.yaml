- rule:
    name: L120
    message: A line has 120 characters at most.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
