"""What the shell and the tools need to know without loading the rules."""

from coldsnap.options import Choice

NAME = "Melt Away"
TAGLINE = "Bring your chicks home"
DESIGNER = "Jarno Siekkinen"
SEATS = (2, 4)
OPTIONS = (Choice("actions", ("normal", "saved", "exchange", "none")), Choice("young", ("no", "yes")))
