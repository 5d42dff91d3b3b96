title: "Chaînes de Markov : test rapide"
description: Quatre petites questions pour dix minutes, qu’une plateforme en ligne peut toutes corriger
questions:
  Cat flap:
    title: Chatière
    states: [Intérieur, Extérieur]
    context: Toutes les heures, on note si un chat est à l’intérieur ou à l’extérieur.
    subject: le chat
    step: heure
    later: une heure plus tard
    phrases:
      Intérieur: est à l’intérieur | sont à l’intérieur | soit à l’intérieur
      Extérieur: est à l’extérieur | sont à l’extérieur | soit à l’extérieur

  Crossword:
    title: Mots croisés
    states: [Termine, Abandonne]
    context: >
      Chaque jour, dans le train, un voyageur commence une grille de mots croisés. Soit il la termine, soit il
      abandonne.
    subject: le voyageur
    step: jour
    later: le lendemain
    phrases:
      Termine: termine la grille | terminent la grille | termine la grille
      Abandonne: abandonne | abandonnent | abandonne

  Foraging bees:
    title: Abeilles butineuses
    states: [Trèfle, Lavande]
    context: Chaque jour, chacune des abeilles d’une ruche butine soit le trèfle, soit la lavande.
    subject: une abeille
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Trèfle: butine le trèfle | butinent le trèfle | butine le trèfle
      Lavande: butine la lavande | butinent la lavande | butine la lavande

  Sea state:
    title: État de la mer
    states: [Calme, Agitée, Forte]
    context: "Toutes les heures, on note l’état de la mer autour d’un phare : calme, agitée ou forte."
    subject: la mer
    step: heure
    later: une heure plus tard
    phrases:
      Calme: est calme | sont calmes | soit calme
      Agitée: est agitée | sont agitées | soit agitée
      Forte: est forte | sont fortes | soit forte
