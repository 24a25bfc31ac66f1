"""English words that do the work of grammar, and so say little about a text's topic."""

_BY_KIND = {
    "determiners": """a all an another any both each either every few many more most much neither
        no other own same several some such that the these this those""",
    "pronouns": """anybody anyone anything everybody everyone everything he her hers herself him
        himself his i it its itself me mine my myself nobody none nothing our ours ourselves she
        somebody someone something their theirs them themselves they us we you your yours yourself
        yourselves""",
    "question words": "how what whatever when whenever where wherever which who whom whose why",
    "prepositions": """about above across after against along among around at before behind below
        beside between beyond by down during except for from in into of off on onto out over per
        since through to toward towards under until up upon via with within without""",
    "conjunctions": "although and as because but if nor or so than though unless whether while yet",
    "auxiliary verbs": """am are be been being can cannot could did do does doing had has have
        having is may might must shall should was were will would""",
    "adverbs": """again almost already also always else even ever here however just never not now
        often once only quite rather still then there therefore thus too very""",
    "pieces of contractions": """aren couldn didn doesn don hadn hasn haven isn ll re shouldn ve
        wasn weren wouldn""",
}

ENGLISH_STOP_WORDS = frozenset(word for words in _BY_KIND.values() for word in words.split())
