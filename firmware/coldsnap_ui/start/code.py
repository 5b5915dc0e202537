import sys

sys.path.insert(0, "/coldsnap_app")

from coldsnap_ui import shell  # noqa: E402

shell.main()
