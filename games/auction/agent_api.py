"""The Auction's types and errors in the agents' API."""

from games.api.parts import ApiPart, Code, api_parts
from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView

ERRORS = {
    "The Auction": {
        "bad_amount": Code(422, "A bid can't be negative."),
        "bid_too_large": Code(422, "The bid is over the technical cap."),
        "confirm_bid": Code(409, "Only for the browser's typed bids: one above the range wasn't confirmed."),
    },
}

api_parts.register("auction", ApiPart(AuctionView, (PlaceBid,), ERRORS))
