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
# By sport, starting with soccer.
_COMPETITIONS = (
    r"fifa|uefa|conmebol|concacaf|afcon|mls|nwsl|epl|efl|(?:premier|champions|europa|conference) league"
    r"|(?:nations|saudi pro|super) league|premiership|la ?liga|liga mx|(?:primeira|k|j1?) (?:liga|league)"
    r"|liga portugal|bundesliga|serie [ab]|ligue [12]|eredivisie|s[uü]per lig|superliga|allsvenskan"
    r"|eliteserien|brasileir[aã]o|copa|coppa|coupe de|libertadores|sudamericana|pokal"
    r"|euro 20\d\d|ballon d.or|golden boot|relegated",
    r"nfl|cfl|[an]fc|super bowl|heisman|ncaa[bfw]?|college (?:football|basketball)|march madness|final four",
    r"nba|wnba|euroleague|eurobasket|fiba|(?:eastern|western) conference|mvp",
    r"mlb|npb|kbo|world series|[an]lcs|(?:american|national) league (?:pennant|east|west|central)|cy young",
    r"nhl|khl|iihf|ipl|t20|the ashes|big bash|six nations|nrl|afl",
    r"atp|wta|wimbledon|roland.garros|(?:australian|french|british|u\.?s\.?) open|grand slam",
    r"pga|lpga|liv golf|the masters|f1|formula (?:1|one|e)|grand prix|nascar|indycar|indy 500|motogp|le mans",
    r"ufc|tour de france|giro d.italia|vuelta|kentucky derby|(?:para|o)lympics?",
    r"(?<!a )cup|championships?|playoffs?|soccer|football|basketball|baseball|hockey|tennis|golf"
    r"|cricket|rugby",
)
_WORDS = {
    "Sports": "|".join(_COMPETITIONS),
    "Crypto": "bitcoin|btc|ethereum|eth|solana|xrp|dogecoin|crypto|airdrop|fdv|stablecoins?|token",
    "Tech": "ai|openai|anthropic|gpt|gemini|apple|iphone|google|microsoft|nvidia|tesla|spacex|starship",
    "Culture": "oscars?|grammys?|emmys?|eurovision|box office|album|movie|billboard|spotify|netflix|gta",
    "Macro": "fed|ecb|interest rates?|inflation|recession|gdp|unemployment|s&p|nasdaq|crude oil|ipo|tariffs?",
    "World": "prime minister|parliament|parliamentary|chancellor|nato|eu|united nations|nobel|china|russia"
    "|ukraine|israel|iran|india|brazil|france|french|germany|uk|japan|korea|canada|mexico",
    "Politics": "president|presidential|senate|congress|governor|mayor|mayoral|election|midterms?"
    "|democrats?|democratic|republicans?|supreme court|trump",
}
_PATTERNS = {name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for name, words in _WORDS.items()}


def category_of_tags(tags: set[str]) -> str:
    return next((name for name, known in _TAGS.items() if tags.intersection(known.split())), "")


def category_of_words(text: str) -> str:
    return next((name for name, pattern in _PATTERNS.items() if pattern.search(text)), "")
