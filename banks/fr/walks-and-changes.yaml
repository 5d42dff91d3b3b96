title: 'Chaînes de Markov : marches et changements'
description: Marches aléatoires sur des graphes et des plans, une seconde matrice, et des départs
questions:
  Robot cleaner:
    title: Robot aspirateur
    context: Un robot nettoie les quatre pièces d’un appartement.
    subject: le robot
    step: heure
    states: [A, B, C, D]
    phrases:
      A: est dans la pièce A | sont dans la pièce A | soit dans la pièce A
      B: est dans la pièce B | sont dans la pièce B | soit dans la pièce B
      C: est dans la pièce C | sont dans la pièce C | soit dans la pièce C
      D: est dans la pièce D | sont dans la pièce D | soit dans la pièce D

  Ant on a frame:
    title: Fourmi sur une armature
    context: Une fourmi se promène sur une armature en fil de fer.
    subject: la fourmi
    step: minute
    states: [P, Q, R, S, V]
    phrases:
      P: est en P | sont en P | soit en P
      Q: est en Q | sont en Q | soit en Q
      R: est en R | sont en R | soit en R
      S: est en S | sont en S | soit en S
      V: est en V | sont en V | soit en V

  Way out:
    title: La sortie
    context: Un hérisson s’est aventuré dans une remise de trois pièces.
    subject: le hérisson
    step: minute
    states: [A, B, C, Jardin]
    phrases:
      A: est dans la pièce A | sont dans la pièce A | soit dans la pièce A
      B: est dans la pièce B | sont dans la pièce B | soit dans la pièce B
      C: est dans la pièce C | sont dans la pièce C | soit dans la pièce C
      Jardin: est dans le jardin | sont dans le jardin | soit dans le jardin

  Road charge:
    title: Péage urbain
    context: Chaque mois, chaque salarié d’une ville choisit entre la voiture et le tramway.
    subject: un salarié
    step: mois
    later: le mois suivant
    states: [Voiture, Tramway]
    phrases:
      Voiture: prend la voiture | prennent la voiture | prenne la voiture
      Tramway: prend le tramway | prennent le tramway | prenne le tramway
    prompts:
      After {n} months, the city begins to charge drivers.: Au bout de {n} mois, la ville instaure un péage pour
        les automobilistes.

  Two coatings:
    title: Deux peintures
    context: Les plaques d’acier d’un pont sont inspectées chaque année, et certaines sont repeintes.
    subject: une plaque
    step: an
    states: [Intacte, Usée, Rouillée]
    phrases:
      Intacte: est intacte | sont intactes | soit intacte
      Usée: est usée | sont usées | soit usée
      Rouillée: est rouillée | sont rouillées | soit rouillée
    prompts:
      A better coating would make the panels wear more slowly.: Avec une meilleure peinture, les plaques s’useraient
        plus lentement.
      Find how many fewer rusty panels there would be in the long run with the better coating.: Trouvez combien
        il y aurait de plaques rouillées en moins, à long terme, avec la meilleure peinture.

  Tree nursery:
    title: Pépinière
    context: Une pépinière classe ses jeunes arbres par hauteur à chaque printemps.
    subject: un arbre
    step: an
    later: au printemps suivant
    initially: Ce printemps
    states: [Petit, Moyen, Grand]
    phrases:
      Petit: est petit | sont petits | soit petit
      Moyen: est moyen | sont moyens | soit moyen
      Grand: est grand | sont grands | soit grand
