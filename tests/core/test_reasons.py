from function.api.status import Reason
from tests.support.tools import REPOSITORY


def test_every_reason_has_a_row_in_the_manual():
    page = (REPOSITORY / "docs" / "troubleshooting.md").read_text()

    assert [reason for reason in Reason if f"| `{reason}` |" not in page] == []
