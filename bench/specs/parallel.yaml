# Each kind on parallel text that bench writes. A synthetic system gives each segment the translation of a neighbour.
experiments:
  systems: {kind: score, language: fr, systems: &systems {next: next.txt, previous: previous.txt}, references: [reference.txt]}
  register-sets: {kind: register-sets, languages: {fr: {source: source.txt, target: reference.txt}}}
  ratings: {kind: ratings, source: source.txt, systems: *systems}
