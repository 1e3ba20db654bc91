"""Answers as readers type them, which no exercise lists."""

import pytest

from tests.exercises.answers import submit, typed_answers


def short(value):
    return None if value.replace("-", "").isalnum() else ""


@pytest.mark.parametrize("chapter, name, code", typed_answers("RIGHT"), ids=short)
def test_a_right_answer_passes(chapter, name, code):
    result = submit(name, code)
    assert result["passed"], result["message"]


@pytest.mark.parametrize("chapter, name, code, advice", typed_answers("WRONG"), ids=short)
def test_a_wrong_answer_is_told_its_cause(chapter, name, code, advice):
    result = submit(name, code)
    assert not result["passed"] and advice in result["message"]
