"""Reading the record leaves nothing behind."""

from types import SimpleNamespace

from function.core import memory


def test_no_cache_keeps_a_password_that_was_read():
    stored = memory.write_record(memory.Memory(), memory.Vault(standing={"password": "Correct-Horse-7"}))
    first, second = (memory.read_record(SimpleNamespace(data=stored.get))[1].standing["password"] for _ in range(2))
    assert first == second == "Correct-Horse-7"
    assert first is not second
