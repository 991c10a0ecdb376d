from function.core.credentials.confirm import Checked
from function.core.credentials.login import Login
from function.core.credentials.progress import describe
from function.core.questions import LoginAnswer, LoginOutcome

RESENDING = Login("app", desired="new", confirmed="old", temporary="old", resends=2)


def test_a_rejected_password_is_resent_with_its_attempt_number():
    condition = describe(Checked(RESENDING, LoginAnswer(LoginOutcome.REFUSED)), "", 0, "rotate")

    assert condition.message.startswith(
        "The provider says that the new password is set, but the server rejects it. Sending it again (attempt 2 of 3)."
    )


def test_a_doubted_password_is_resent_without_blaming_the_server():
    condition = describe(Checked(RESENDING), "", 0, "rotate")

    assert "but may not have sent it. Sending it again (attempt 2 of 3)." in condition.message
