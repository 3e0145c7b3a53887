from games.study.replay import Replay, Step, replays


class OddOneReplay(Replay):
    def __init__(self, viewpoint, record):
        super().__init__(viewpoint)
        self.record = record

    def steps(self):
        return [Step("picks", "Picks")]

    def scene(self, index):
        rows = zip(self.viewpoint.names, self.record["picks"], self.record["result"], strict=True)
        return {"scene": "oddone/replay.html", "rows": list(rows)}


replays.register("oddone", OddOneReplay)
