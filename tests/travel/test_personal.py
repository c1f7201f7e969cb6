from foodsite.datasets.personal import archive
from tests.travel.cookbook import dish


def test_trips_and_answers_survive_a_download_and_import(account, outsider, tmp_path):
    frog, tofu = dish("baochao-tianji"), dish("chou-doufu")
    account.trip_dishes.create(recipe=frog)
    account.survey_answers.create(recipe=tofu, taste=3, ingredients=1)
    with (path := tmp_path / "mine.zip").open("wb") as file:
        archive.write(account, file)
    for _ in range(2):
        archive.import_file(outsider, path)
    assert [saved.recipe for saved in outsider.trip_dishes.all()] == [frog]
    answers = outsider.survey_answers.values_list("recipe", "taste", "ingredients")
    assert list(answers) == [(tofu.pk, 3, 1)]
