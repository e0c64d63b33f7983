package synthetic

// phrase is a piece of English with its French.
type phrase struct{ en, fr string }

// A thing has company of its own, so that word vectors can tell it from the others.
// The French nouns are masculine and start with a consonant, so that nothing must agree.
type thing struct{ noun, adjective, verb, place phrase }

func things() []thing {
	return []thing{
		{phrase{"dinner", "dîner"}, phrase{"late", "tardif"}, phrase{"serve", "servir"}, phrase{"inn", "relais"}},
		{phrase{"lunch", "déjeuner"}, phrase{"quick", "rapide"}, phrase{"pack", "emballer"}, phrase{"field", "champ"}},
		{phrase{"boat", "bateau"}, phrase{"narrow", "étroit"}, phrase{"moor", "amarrer"}, phrase{"harbour", "port"}},
		{phrase{"wall", "mur"}, phrase{"thick", "épais"}, phrase{"build", "bâtir"}, phrase{"castle", "château"}},
		{phrase{"horse", "cheval"}, phrase{"tired", "fatigué"}, phrase{"feed", "nourrir"}, phrase{"meadow", "pré"}},
		{phrase{"book", "livre"}, phrase{"rare", "rare"}, phrase{"read", "lire"}, phrase{"college", "collège"}},
		{phrase{"bread", "pain"}, phrase{"fresh", "frais"}, phrase{"bake", "cuire"}, phrase{"mill", "moulin"}},
		{phrase{"coat", "manteau"}, phrase{"warm", "chaud"}, phrase{"sew", "coudre"}, phrase{"shop", "magasin"}},
		{phrase{"fire", "feu"}, phrase{"bright", "vif"}, phrase{"light", "allumer"}, phrase{"camp", "camp"}},
		{phrase{"net", "filet"}, phrase{"torn", "déchiré"}, phrase{"mend", "réparer"}, phrase{"shore", "rivage"}},
		{phrase{"cheese", "fromage"}, phrase{"salty", "salé"}, phrase{"sell", "vendre"}, phrase{"market", "marché"}},
		{phrase{"budget", "budget"}, phrase{"annual", "annuel"}, phrase{"approve", "approuver"}, phrase{"council", "conseil"}},
		{phrase{"wheat", "blé"}, phrase{"ripe", "mûr"}, phrase{"cut", "couper"}, phrase{"barn", "grenier"}},
		{phrase{"song", "chant"}, phrase{"sad", "triste"}, phrase{"sing", "chanter"}, phrase{"theatre", "théâtre"}},
		{phrase{"path", "sentier"}, phrase{"steep", "raide"}, phrase{"climb", "gravir"}, phrase{"summit", "sommet"}},
		{phrase{"parcel", "colis"}, phrase{"heavy", "lourd"}, phrase{"send", "envoyer"}, phrase{"office", "bureau"}},
	}
}

func subjects() []phrase {
	return []phrase{{"we must", "nous devons"}, {"they can", "ils peuvent"}, {"she should", "elle devrait"},
		{"I could", "je pourrais"}, {"he would like to", "il voudrait"}, {"nobody can", "personne ne peut"},
		{"someone has to", "quelqu'un doit"}, {"the neighbours want to", "les voisins veulent"}}
}

// A choice has one variant for each class, in the order of Classes.
type choice [3]phrase

func openers() choice {
	return choice{{"Perhaps", "Sans doute"}, {"However", "Cependant"}, {"Therefore", "Donc"}}
}

func prepositions() choice {
	return choice{{"near", "près du"}, {"behind", "derrière le"}, {"before", "devant le"}}
}

// Translation wipes out the choice of link: all three become one French word.
func links() choice {
	return choice{{"although", "alors que"}, {"whereas", "alors que"}, {"while", "alors que"}}
}
