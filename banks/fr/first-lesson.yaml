title: "Chaînes de Markov : première séance"
description: Par difficulté croissante, deux exemples pour toute la classe et deux aux données propres à chaque élève
instructions: >
  Les questions 1 et 4 sont les mêmes pour tous. Dans les questions 2 et 3, chacun a des données différentes.
questions:
  Garden robin:
    title: Rouge-gorge
    states: [Mangeoire, Haie]
    context: Toutes les minutes, une caméra enregistre si un rouge-gorge est à la mangeoire ou dans la haie.
    subject: le rouge-gorge
    step: minute
    later: une minute plus tard
    plural: rouges-gorges
    prompts:
      Find the steady state vector by solving equations. Compare it with $T^{100}$.:
        Trouvez le vecteur d’état stable en résolvant un système. Comparez-le à $T^{100}$.
    phrases:
      Mangeoire: est à la mangeoire | sont à la mangeoire | soit à la mangeoire
      Haie: est dans la haie | sont dans la haie | soit dans la haie

  Walk or cycle:
    title: À pied ou à vélo
    states: [Marche, Vélo]
    context: Chaque jour de classe, une lycéenne vient au lycée soit à pied, soit à vélo.
    subject: la lycéenne
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Marche: vient à pied | viennent à pied | vienne à pied
      Vélo: vient à vélo | viennent à vélo | vienne à vélo

  Hamster:
    title: Hamster
    states: [Nid, Roue, Gamelle]
    context: Toutes les heures, un capteur indique si un hamster est dans son nid, dans sa roue ou à sa gamelle.
    subject: le hamster
    step: heure
    later: une heure plus tard
    phrases:
      Nid: est dans son nid | sont dans leur nid | soit dans son nid
      Roue: est dans sa roue | sont dans leur roue | soit dans sa roue
      Gamelle: est à sa gamelle | sont à leur gamelle | soit à sa gamelle

  Blinking molecule:
    title: Molécule clignotante
    states: [Allumée, Éteinte, Détruite]
    context: >
      Une molécule de colorant est filmée au microscope, image par image. Sur chaque image, elle est allumée,
      momentanément éteinte ou définitivement détruite.
    subject: la molécule
    step: image
    later: sur l’image suivante
    phrases:
      Allumée: est allumée | sont allumées | soit allumée
      Éteinte: est éteinte | sont éteintes | soit éteinte
      Détruite: est détruite | sont détruites | soit détruite
