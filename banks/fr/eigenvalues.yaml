title: Valeurs propres et chaînes de Markov
description: Valeurs propres, vecteurs propres, diagonalisation, formules en fonction de n et limites
questions:
  Night bus:
    title: Dernier bus
    states: [Ponctuel, Retardé]
    context: Chaque soir, le dernier bus est soit à l’heure, soit en retard.
    subject: le bus
    step: jour
    later: le lendemain
    phrases:
      Ponctuel: est à l’heure | sont à l’heure | soit à l’heure
      Retardé: est en retard | sont en retard | soit en retard

  Remote working:
    title: Télétravail
    states: [Domicile, Atelier]
    context: Chaque jour, une graphiste travaille soit à domicile, soit à l’atelier.
    subject: la graphiste
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Domicile: travaille à domicile | travaillent à domicile | travaille à domicile
      Atelier: travaille à l’atelier | travaillent à l’atelier | travaille à l’atelier

  Seal colony:
    title: Colonie de phoques
    states: [Nord, Sud]
    context: >
      Chaque printemps, les phoques d’une colonie s’installent sur une île, chacun sur la plage nord ou sur la plage
      sud.
    subject: un phoque
    step: année
    later: l’année suivante
    initially: Cette année
    phrases:
      Nord: occupe la plage nord | occupent la plage nord | occupe la plage nord
      Sud: occupe la plage sud | occupent la plage sud | occupe la plage sud

  Thermostat:
    title: Thermostat
    states: [Bas, Moyen, Haut]
    context: >
      Toutes les heures, un thermostat règle le chauffage d’une serre sur l’un de trois niveaux : bas, moyen ou
      haut.
    subject: le chauffage
    step: heure
    later: une heure plus tard
    phrases:
      Bas: est au niveau bas | sont au niveau bas | soit au niveau bas
      Moyen: est au niveau moyen | sont au niveau moyen | soit au niveau moyen
      Haut: est au niveau haut | sont au niveau haut | soit au niveau haut
