from django.urls import path

from games.training.views import exercises, front, puzzles, ranking

app_name = "training"
urlpatterns = [
    path("", front.front, name="front"),
    path("puzzles/", puzzles.puzzles, name="puzzles"),
    path("puzzles/<str:theme>/", puzzles.puzzles, name="puzzles"),
    path("lessons/", front.learn, name="learn"),
    path("lessons/<slug:key>/", puzzles.lesson, name="lesson"),
    path("ratings/", ranking.ranking, name="ranking"),
    path("sprint/", puzzles.sprint, name="sprint"),
    path("daily/", puzzles.daily, name="daily"),
    path("mistakes/", puzzles.my_mistakes, name="mistakes"),
    path("runs/<int:run_id>/<int:number>/", puzzles.review, name="review"),
    path("runs/<int:run_id>/<int:number>/answer/", puzzles.answer, name="answer"),
    path("runs/<int:run_id>/next/", puzzles.next_puzzle, name="next"),
    path("runs/<int:run_id>/stop/", puzzles.stop, name="stop"),
    path("<slug:key>/", exercises.exercise, name="exercise"),
    path("<slug:key>/<int:run_id>/<int:step>/", exercises.act, name="act"),
    path("<slug:key>/<int:run_id>/resign/", exercises.resign, name="resign"),
]
