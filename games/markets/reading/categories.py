"""Polymarket's tags, and failing those a question's words, as one of our categories."""

import re

# In order: the first category with a match wins, so the narrow ones precede the broad.
_TAGS = {
    "Sports": "sports esports soccer nba nfl mlb nhl hockey basketball tennis golf f1 formula1 cricket chess",
    "Crypto": "crypto crypto-prices bitcoin ethereum solana airdrops stablecoins nfts",
    "Tech": "tech big-tech ai openai science space spacex",
    "Culture": "pop-culture culture music movies awards celebrities tv video-games art",
    "Macro": "economy economic-policy finance business fed fed-rates inflation stocks commodities ipos",
    "World": "world world-affairs geopolitics global-elections world-elections climate weather",
    "Politics": "politics us-politics us-current-affairs elections us-election midterms congress trump",
}
_WORDS = {
    "Sports": "fifa|world cup|nba|wnba|nfl|mlb|nhl|mls|uefa|super bowl|stanley cup|world series"
    "|premier league|champions league|la liga|wimbledon|grand prix|f1|olympics?|pga|ufc|ballon d.or",
    "Crypto": "bitcoin|btc|ethereum|eth|solana|xrp|dogecoin|crypto|airdrop|fdv|stablecoins?|token",
    "Tech": "ai|openai|anthropic|gpt|gemini|apple|iphone|google|microsoft|nvidia|tesla|spacex|starship",
    "Culture": "oscars?|grammys?|emmys?|eurovision|box office|album|movie|billboard|spotify|netflix|gta",
    "Macro": "fed|ecb|interest rates?|inflation|recession|gdp|unemployment|s&p|nasdaq|crude oil|ipo|tariffs?",
    "World": "prime minister|parliament|parliamentary|chancellor|nato|eu|united nations|nobel|china|russia"
    "|ukraine|israel|iran|india|brazil|france|french|germany|uk|japan|korea|canada|mexico",
    "Politics": "president|presidential|senate|congress|governor|mayor|mayoral|election|midterms?"
    "|democrats?|democratic|republicans?|supreme court|trump",
}


def category_of_tags(tags: set[str]) -> str:
    return next((name for name, known in _TAGS.items() if tags.intersection(known.split())), "")


def category_of_words(question: str) -> str:
    return next((name for name, words in _WORDS.items() if re.search(rf"\b({words})\b", question, re.I)), "")
