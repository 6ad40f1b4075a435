"""Parts from which clubs and footballers are named. None is meant to be anybody real."""


def _each(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


TOWNS = _each(
    """Ashmere, Brackwater, Caldmoor, Dunhallow, Eastwray, Fennwick, Glenarrow, Harrowmouth, Ivelbridge,
    Kestlerigg, Larkhaven, Marlcombe, Northwold Bay, Ottersea, Pellingford, Quarrendale, Rookhithe,
    Saltmarch, Thornsea, Ullerby, Västerholt, Wexmouth, São Telmar, Ørnvik, Montélune, Puerto Albar"""
)
CLUB_STYLES = _each("{} United, {} City, {} Rovers, {} Athletic, {} Town, {} Wanderers, FC {}, Sporting {}")
GIVEN_NAMES = _each(
    """Adel, Álvaro, Anders, Bastien, Björn, Callum, Chidi, Dario, Dávid, Eamon, Émile, Emre, Felix, Femi,
    Gaël, Goran, Hamza, Hugo, Idris, Iñaki, Ivo, Jae, João, Jonas, Kenji, Kofi, Lasse, Luca, Łukasz, Malik,
    Mateo, Milo, Nico, Noé, Oisín, Omar, Pavel, Quentin, Rafa, Ravi, Ren, Sami, Søren, Teo, Tomás, Uri,
    Viggo, Wes, Yannis, Zoran"""
)
SURNAMES = _each(
    """Abernath, Adeyale, Åkerlind, Almirante, Ashgrove, Baptistão, Bellweather, Birkeholm, Blažetić,
    Brandvold, Çakıroğul, Caldermoor, Castañar, Coldwell, D'Avanzio, Delacourt, Diabaré, Drummel, Đurakić,
    Eberwald, Echevarro, Fairbairn, Falkenrød, Ferreirão, Fontanel, Gallowgate, Großfeld, Guðmarsson,
    Haldane, Hämälinen, Hollowell, Ibarrán, Ishimaro, Jankovar, Jarnvik, Kalloway, Kovarčík, Kurosane,
    Lachapel, Larkspur, Lindqvarn, Łozowicz, Maçanedo, Marchbank, Mbekele, Montalbo, N'Dalou, Nakashiro,
    Northcott, Núñago, Okonjara, O'Rathlin, Ørsnes, Østerlid, Özdemar, Pellegrane, Pemberly, Quarshall,
    Quintanar, Radovanek, Ravensdale, Rosenkær, Saint-Aubry, Salvatierro, Šimunek, Sørhaug, Szalkai,
    Tavarinho, Thistlewood, Toivanen, Underhay, Urrutiaga, Valdemár, van Oosterwijk, Vasquero, Wainscott,
    Whitlaw, Wiśniak, Yarrowby, Yıldıray, Zabarro, Żelazek"""
)
