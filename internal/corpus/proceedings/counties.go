package proceedings

import "strings"

// counties returns the historic and present counties of Britain and Ireland, with
// their usual abbreviations. Birthplaces name them, and GeoNames' regions are larger.
func counties() map[string][]Region {
	index := map[string][]Region{}
	for region, names := range map[Region]string{
		"GB.ENG": `Avon, Bedfordshire, Beds, Berkshire, Berks, Buckinghamshire, Bucks, Cambridgeshire, Cambs, Cheshire,
			Cleveland, Cornwall, Cumberland, Cumbria, Derbyshire, Devon, Dorset, Durham, East Sussex, East Yorkshire, Essex,
			Gloucestershire, Glos, Greater London, Greater Manchester, Hampshire, Hants, Herefordshire, Hertfordshire, Herts,
			Humberside, Huntingdonshire, Isle of Wight, Kent, Lancashire, Lancs, Leicestershire, Leics, Lincolnshire, Lincs,
			Merseyside, Middlesex, Middx, Norfolk, North Yorkshire, Northamptonshire, Northants, Northumberland,
			Nottinghamshire, Notts, Oxfordshire, Oxon, Rutland, Salop, Shropshire, Somerset, South Yorkshire, Staffordshire,
			Staffs, Suffolk, Surrey, Sussex, Tyne and Wear, Warwickshire, Warks, West Midlands, West Sussex, West Yorkshire,
			Westmorland, Wiltshire, Wilts, Worcestershire, Worcs, Yorkshire, Yorks`,
		"GB.SCT": `Aberdeenshire, Angus, Argyll, Argyllshire, Ayrshire, Banffshire, Berwickshire, Bute, Caithness,
			Clackmannanshire, Dumfriesshire, Dunbartonshire, East Lothian, Fife, Galloway, Grampian, Inverness-shire,
			Kincardineshire, Kinross-shire, Kirkcudbrightshire, Lanarkshire, Lothian, Midlothian, Moray, Morayshire,
			Nairnshire, Orkney, Peeblesshire, Perthshire, Renfrewshire, Ross and Cromarty, Ross-shire, Roxburghshire,
			Selkirkshire, Shetland, Stirlingshire, Strathclyde, Sutherland, Tayside, West Lothian, Western Isles, Wigtownshire`,
		"GB.WLS": `Anglesey, Breconshire, Brecknockshire, Caernarfonshire, Cardiganshire, Carmarthenshire, Ceredigion, Clwyd,
			Denbighshire, Dyfed, Flintshire, Glamorgan, Gwent, Gwynedd, Merionethshire, Mid Glamorgan, Monmouthshire,
			Montgomeryshire, North Wales, Pembrokeshire, Powys, Radnorshire, South Glamorgan, South Wales, West Glamorgan`,
		"GB.NIR": `Antrim, Armagh, Derry, Down, Fermanagh, Londonderry, Tyrone, N. Ireland, Ulster`,
		"IE.C":   `Galway, Leitrim, Mayo, Roscommon, Sligo`,
		"IE.L":   `Carlow, Dublin, Kildare, Kilkenny, Laois, Longford, Louth, Meath, Offaly, Westmeath, Wexford, Wicklow`,
		"IE.M":   `Clare, Cork, Kerry, Limerick, Tipperary, Waterford`,
		"IE.U":   `Cavan, Donegal, Monaghan`,
	} {
		for name := range strings.SplitSeq(names, ",") {
			add(index, Fold(name), region)
		}
	}
	return index
}
