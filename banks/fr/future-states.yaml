title: États futurs
description: Vecteurs d’état, puissances, effectifs attendus, chemins et populations avec arrivées
questions:
  Mountain summit:
    title: Sommet
    states: [Dégagé, Couvert]
    context: Chaque jour à l’aube, un garde note si le sommet d’une montagne est dégagé ou couvert.
    subject: le sommet
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Dégagé: est dégagé | sont dégagés | soit dégagé
      Couvert: est couvert | sont couverts | soit couvert

  Goalkeeper:
    title: Gardien de but
    states: [Gauche, Droite]
    context: À l’entraînement, un gardien de but fait face à une série de tirs. À chaque tir, il plonge à gauche ou à droite.
    subject: le gardien
    step: tir
    later: au tir suivant
    phrases:
      Gauche: plonge à gauche | plongent à gauche | plonge à gauche
      Droite: plonge à droite | plongent à droite | plonge à droite

  Library books:
    title: Livres de la bibliothèque
    states: [Rayon, Prêt]
    context: Chaque semaine, chacun des livres d’une bibliothèque scolaire est soit en rayon, soit en prêt.
    subject: un livre
    step: semaine
    later: la semaine suivante
    initially: Cette semaine
    phrases:
      Rayon: est en rayon | sont en rayon | soit en rayon
      Prêt: est en prêt | sont en prêt | soit en prêt

  Hire scooters:
    title: Trottinettes en libre-service
    states: [Port, Gare, Casino]
    context: >
      Une station balnéaire loue des trottinettes électriques. Chaque soir, toutes les trottinettes sont déposées au
      port, à la gare ou au casino.
    subject: une trottinette
    step: jour
    later: le lendemain soir
    initially: Ce soir
    phrases:
      Port: est au port | sont au port | soit au port
      Gare: est à la gare | sont à la gare | soit à la gare
      Casino: est au casino | sont au casino | soit au casino

  Digital tickets:
    title: Abonnements de bus
    states: [Papier, Téléphone]
    context: Une compagnie de bus vend des abonnements mensuels, sur papier ou sur téléphone.
    subject: un voyageur
    step: mois
    later: le mois suivant
    phrases:
      Papier: a un abonnement sur papier | ont un abonnement sur papier | ait un abonnement sur papier
      Téléphone: a un abonnement sur téléphone | ont un abonnement sur téléphone | ait un abonnement sur téléphone

  Chess openings:
    title: Ouvertures aux échecs
    states: [Roi, Dame, Cavalier]
    context: >
      Une joueuse d’échecs dispute une partie par jour. Elle l’ouvre avec le pion du roi, le pion de la dame ou un
      cavalier.
    subject: la joueuse
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Roi: ouvre avec le pion du roi | ouvrent avec le pion du roi | ouvre avec le pion du roi
      Dame: ouvre avec le pion de la dame | ouvrent avec le pion de la dame | ouvre avec le pion de la dame
      Cavalier: ouvre avec un cavalier | ouvrent avec un cavalier | ouvre avec un cavalier

  Trout farm:
    title: Élevage de truites
    states: [Supérieur, Inférieur]
    context: Les deux bassins d’un élevage de truites sont reliés par un canal, où les poissons circulent librement.
    subject: une truite
    step: semaine
    later: la semaine suivante
    phrases:
      Supérieur: est dans le bassin supérieur | sont dans le bassin supérieur | soit dans le bassin supérieur
      Inférieur: est dans le bassin inférieur | sont dans le bassin inférieur | soit dans le bassin inférieur
