title: États stables
description: Systèmes d’équations, fractions exactes, effectifs à long terme et probabilités inconnues
questions:
  Two choices:
    title: Deux choix
    states: [Premier, Second]
    contexts:
      - context: Chaque midi, un bibliothécaire achète soit une soupe, soit une salade.
        states: [Soupe, Salade]
        subject: le bibliothécaire
        step: jour
        later: le lendemain
        phrases:
          Soupe: achète une soupe | achètent une soupe | achète une soupe
          Salade: achète une salade | achètent une salade | achète une salade
      - context: Chaque dimanche, une coureuse s’entraîne soit sur piste, soit en forêt.
        states: [Piste, Forêt]
        subject: la coureuse
        step: semaine
        later: le dimanche suivant
        phrases:
          Piste: s’entraîne sur piste | s’entraînent sur piste | s’entraîne sur piste
          Forêt: s’entraîne en forêt | s’entraînent en forêt | s’entraîne en forêt

  Arcade ghost:
    title: Fantôme de jeu vidéo
    states: [Cave, Salon, Donjon]
    context: Dans un jeu vidéo, un fantôme hante la cave, le salon et le donjon d’un château.
    subject: le fantôme
    step: tour
    later: au tour suivant
    phrases:
      Cave: est dans la cave | sont dans la cave | soit dans la cave
      Salon: est dans le salon | sont dans le salon | soit dans le salon
      Donjon: est dans le donjon | sont dans le donjon | soit dans le donjon

  Wind turbine:
    title: Éolienne
    states: [Arrêt, Réduit, Plein]
    context: "Toutes les heures, on relève le régime d’une éolienne : arrêt, régime réduit ou plein régime."
    subject: l’éolienne
    step: heure
    later: une heure plus tard
    pronoun: elle
    phrases:
      Arrêt: est à l’arrêt | sont à l’arrêt | soit à l’arrêt
      Réduit: tourne à régime réduit | tournent à régime réduit | tourne à régime réduit
      Plein: tourne à plein régime | tournent à plein régime | tourne à plein régime

  Vegetable boxes:
    title: Paniers de légumes
    states: [Petit, Moyen, Grand]
    context: >
      Une ferme livre des paniers de légumes. Tous les mois, chaque client choisit la taille de son panier : petit,
      moyen ou grand.
    subject: un client
    step: mois
    later: le mois suivant
    phrases:
      Petit: choisit un petit panier | choisissent un petit panier | choisisse un petit panier
      Moyen: choisit un panier moyen | choisissent un panier moyen | choisisse un panier moyen
      Grand: choisit un grand panier | choisissent un grand panier | choisisse un grand panier

  Grazing goat:
    title: Chèvre au pâturage
    states: [Pré, Rocher]
    context: Une chèvre passe chaque journée soit dans le pré, soit sur le rocher qui le surplombe.
    subject: la chèvre
    step: jour
    later: le lendemain
    phrases:
      Pré: est dans le pré | sont dans le pré | soit dans le pré
      Rocher: est sur le rocher | sont sur le rocher | soit sur le rocher

  Museum guide:
    title: Guide de musée
    states: [Fossiles, Cartes, Horloges]
    context: Un guide circule entre trois salles d’un musée, et passe chaque quart d’heure dans l’une d’elles.
    subject: le guide
    step: quart d’heure
    later: un quart d’heure plus tard
    phrases:
      Fossiles: est dans la salle des fossiles | sont dans la salle des fossiles | soit dans la salle des fossiles
      Cartes: est dans la salle des cartes | sont dans la salle des cartes | soit dans la salle des cartes
      Horloges: est dans la salle des horloges | sont dans la salle des horloges | soit dans la salle des horloges
