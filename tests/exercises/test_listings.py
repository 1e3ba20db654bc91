from logitlab.exercises.exercise import FunctionExercise
from logitlab.exercises.listings import solution_code, starter_code
from tests.exercises.answers import PAGE_OF, PREAMBLES


class Commented(FunctionExercise):
    answer = "clip"

    @staticmethod
    def solution(
        x: float,
        limit: float = 1,
    ) -> float:  # note: never above the limit
        # First: compare.
        def smaller(a: float) -> float:  # type: ignore[misc]
            return min(a, limit)

        if x:
            return smaller(x)
        return 0


def test_comments_after_def_lose_no_line():
    assert solution_code(Commented()).splitlines()[:7] == [
        "def clip(x, limit=1):  # note: never above the limit",
        "    # First: compare.",
        "    def smaller(a):",
        "        return min(a, limit)",
        "",
        "    if x:",
        "        return smaller(x)",
    ]
    assert starter_code(Commented()).splitlines()[0] == "def clip(x, limit=1):"


def test_what_a_chapter_has_taught_is_there_to_use():
    taught = {
        "classes-from-features": {"add_bias", "mse_gradient", "numerical_gradient", "sigmoid"},
        "best-bias-alone": {"logit", "bce_loss", "gradient_descent"},
        "softmax-temperature-slope": {"softmax", "cross_entropy"},
    }
    for name, wanted in taught.items():
        names = {}
        exec(PREAMBLES[PAGE_OF[name]], names)
        assert wanted <= names.keys()
    assert names["softmax"](names["np"].zeros((1, 2))).tolist() == [[0.5, 0.5]]
