"""A handbook with one open and one restricted document."""

import pytest


@pytest.fixture
def handbook(folder):
    folder.write("leave.md", "# Leave\n\nStaff get ten days of annual leave a year.")
    folder.write("pay.md", "# Pay\n\nA director earns 900 a day.")
    folder.rules("access:\n  - {path: pay.md, roles: [hr]}")
    return folder
