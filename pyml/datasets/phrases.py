"""The sentences that the made-up messages are built from. A <slot> takes one of its fillers."""

SLOTS = {
    "day": ["today", "tonight", "tomorrow", "on Friday", "on Monday", "this weekend", "next week"],
    "time": ["noon", "five", "six", "half past seven", "eight", "ten"],
    "place": ["station", "library", "office", "gym", "shop", "bank", "cinema", "park"],
    "thing": ["phone", "laptop", "ticket", "voucher", "parcel", "watch", "bike", "camera"],
    "meal": ["lunch", "dinner", "coffee", "pizza", "breakfast"],
    "money": ["£20", "£50", "£100", "£500", "£1000"],
    "person": ["Mum", "Dad", "my sister", "the landlord", "our tutor", "the doctor"],
    "word": ["YES", "WIN", "GO", "NOW"],
}

SPAM = [
    "You have won a free <thing>.",
    "Claim your <money> prize before <time>.",
    "Text <word> to enter the draw <day>.",
    "Your account will be closed <day> unless you confirm your details.",
    "Last chance to get a new <thing> at half price.",
    "We could not deliver your <thing>, so pay the fee at this link.",
    "Earn <money> a day from home.",
    "You have been selected for a cash reward.",
    "Urgent: the bank needs your password <day>.",
    "Free <meal> for every customer who replies <word>.",
    "A loan of <money> is waiting for you, with no checks.",
    "This offer ends <day>.",
    "Reply STOP to opt out.",
    "Congratulations, your number is our lucky winner.",
]

EVERYDAY = [
    "Are you free for <meal> <day>?",
    "I will be at the <place> by <time>.",
    "Sorry, I left my <thing> at the <place>.",
    "Can you text <person> when you get home?",
    "We won the quiz, and the prize was <meal>.",
    "Thanks for the <money>, I will pay you back <day>.",
    "The lecture has moved to <time> <day>.",
    "Do you have any cash for the bus?",
    "Congratulations on the new job.",
    "I am running late, so start <meal> without me.",
    "Did you hear from <person> about the <thing>?",
    "What was the wifi password at the <place>?",
    "It is our last chance to see that film <day>.",
    "Nothing urgent, I just wanted a chat.",
]

UNCLEAR = [
    "Please call me back <day>.",
    "Your <thing> is ready to collect.",
    "Here is the link that you asked for.",
    "Let me know before <time>.",
    "I have some good news for you.",
    "Do not forget to reply <day>.",
    "Hi, this is my new number.",
    "Are you still interested in the <thing>?",
]
