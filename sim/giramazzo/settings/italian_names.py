"""Italian for each part of a key and each word of a value. Sheets hold them, so none may change."""

from giramazzo.settings.fields import NEW_TABLES
from giramazzo.translation import language

ITALIAN = {
    "name": "nome",
    "two_players": "due_giocatori",
    "three_players": "tre_giocatori",
    "four_players": "quattro_giocatori",
    "seat": "posto",
    "tier": "soglia",
    "tiers": "soglie",
    "listed": "elencate",
    "cards": "carte",
    "ones": "uno",
    "twos": "due",
    "threes": "tre",
    "tokens": "gettoni",
    "gold": "oro",
    "points": "punti",
    "setup": "preparazione",
    "extra_gold": "oro_extra",
    "extra_points": "punti_extra",
    "play": "gioco",
    "hand_size": "carte_in_mano",
    "laps": "giri",
    "min_deck": "mazzo_minimo",
    "last_card_points": "punti_ultima_carta",
    "pass_every": "passa_ogni",
    "max_rounds": "round_massimi",
    "last_round": "ultimo_round",
    "scoring_order": "ordine_conteggio",
    "actions": "azioni",
    "three_cost": "costo_tre",
    "sell_pair_gold": "oro_vendita_coppia",
    "sell_hand_gold": "oro_vendita_mano",
    "one_cost": "costo_uno",
    "two_cost": "costo_due",
    "take_one": "prendi_uno",
    "take_two": "prendi_due",
    "take_three": "prendi_tre",
    "sell_pair": "vendi_coppia",
    "sell_hand": "vendi_mano",
    "events": "eventi",
    "free_one": "uno_gratis",
    "free_two": "due_gratis",
    "free_three": "tre_gratis",
    "gain_gold": "ricevi_oro",
    "pay_gold": "paga_oro",
    "no_pass": "mazzi_fermi",
    "auction": "asta",
    "blank": "vuoto",
    "effects": "effetti",
    "unraised_bid_points": "punti_senza_rilancio",
    "target": "traguardo",
    "scoring": "conteggio",
    "deck": "mazzo",
    "at": "da",
    "pay_points": "paga_punti",
    "readings": "interpretazioni",
    "reward_tiers": "soglie_premi",
    "penalty_tiers": "soglie_tasse",
    "short_payment": "pagamento_parziale",
    "turn_direction": "senso_di_gioco",
    "first_player": "primo_giocatore",
    "free_card": "carta_gratis",
    "auctions": "aste",
    "opening_bid": "offerta_iniziale",
    "broke_opener": "apertura_senza_oro",
    "auction_point": "punto_asta",
    "last_card": "ultima_carta",
    "supply_end": "fine_riserva",
    "gold_bank": "banca_oro",
    "point_bank": "banca_punti",
    "gifts": "carte_ricevute",
    "new_actions": "nuove_azioni",
    "new_events": "nuovi_eventi",
    "new_scoring": "nuovi_conteggi",
    "title": "titolo",
    "supply": "riserva",
    "takes": "prende",
    "decks": "mazzi",
    "who": "chi",
    "counts": "conta",
    "pays": "paga",
    "when": "quando",
    # The choices of the readings.
    "highest": "massima",
    "cumulative": "cumulative",
    "what_you_have": "quello_che_hai",
    "nothing": "niente",
    "left": "sinistra",
    "right": "destra",
    "fixed": "fisso",
    "rotating": "a_turno",
    "once": "una_volta",
    "every_lap": "ogni_giro",
    "any_amount": "libera",
    "all_gold": "tutto_oro",
    "may_pass": "facoltativa",
    "must_bid": "obbligatoria",
    "zero_bid": "offerta_zero",
    "any_unraised": "senza_rilancio",
    "each_pile": "ogni_pila",
    "both_piles": "entrambe_le_pile",
    "either_pile": "una_delle_pile",
    "limited": "limitata",
    "unlimited": "illimitata",
    "discards": "scarti",
    "set_aside": "da_parte",
    # The other choices.
    "on": "si",
    "off": "no",
    "taxes_first": "prima_le_tasse",
    "rewards_first": "prima_i_premi",
    "none": "nessuna",
    "any": "qualsiasi",
    "as_usual": "come_sempre",
    "stay": "fermi",
    "sets": "serie",
    "each": "ogni_multiplo",
    "every_round": "ogni_round",
    "game_end": "fine_partita",
    "everyone": "tutti",
}
# "meno_due" would be read as -2.
_MEASURES = ITALIAN | {"ones": "carte_da_1", "twos": "carte_da_2", "threes": "carte_da_3"}
ITALIAN |= {
    f"{english}_{measure}": f"{italian}_{_MEASURES[measure]}"
    for english, italian in (("most", "piu"), ("fewest", "meno"))
    for measure in ("ones", "twos", "threes", "cards", "sets", "gold", "points")
}
_ENGLISH = {italian: english for english, italian in ITALIAN.items()}
# Italian calls one card as it calls several. In a key, "uno" is "ones", and a value is read
# against its own setting's choices.
_ITALIAN = ITALIAN | {"one": "uno", "two": "due", "three": "tre"}


def _translated(dotted: str, words: dict[str, str]) -> str:
    """Part by part. A seat or a tier keeps its number. An unknown part stays as it is, and so does
    a new rule's name."""
    parts = dotted.split(".")
    tables = (at for at, part in enumerate(parts[:2]) if _ENGLISH.get(part, part) in NEW_TABLES)
    name = next(tables, len(parts)) + 1
    stems = ((part, part.rstrip("0123456789_")) for part in parts)
    return ".".join(
        part if at == name else words.get(stem, stem) + part[len(stem) :]
        for at, (part, stem) in enumerate(stems)
    )


def to_english(dotted: str) -> str:
    return _translated(dotted, _ENGLISH)


def to_italian(dotted: str) -> str:
    return _translated(dotted, _ITALIAN)


def localised(dotted: str) -> str:
    """An English key or word, in the language in force."""
    return to_italian(dotted) if language() == "it" else dotted
