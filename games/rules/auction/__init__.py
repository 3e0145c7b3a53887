"""The Auction: sealed bids over three streets on a half-hidden lot."""
