title: "Chaînes de Markov : questions courtes"
description: Un sujet de type examen en cinq questions courtes, pour environ 45 minutes
instructions: Une calculatrice à écran graphique est nécessaire. Détaillez vos calculs.
questions:
  Special loaf:
    title: Pain du jour
    states: [Seigle, Épeautre, Olives]
    context: "Chaque matin, un boulanger prépare un pain spécial : de seigle, d’épeautre ou aux olives."
    subject: le boulanger
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Seigle: fait du pain de seigle | font du pain de seigle | fasse du pain de seigle
      Épeautre: fait du pain d’épeautre | font du pain d’épeautre | fasse du pain d’épeautre
      Olives: fait du pain aux olives | font du pain aux olives | fasse du pain aux olives

  River level:
    title: Niveau d’une rivière
    states: [Bas, Normal, Haut]
    context: "Chaque semaine, on relève le niveau d’une rivière : il est bas, normal ou haut."
    subject: le niveau
    step: semaine
    later: la semaine suivante
    initially: Cette semaine
    phrases:
      Bas: est bas | sont bas | soit bas
      Normal: est normal | sont normaux | soit normal
      Haut: est haut | sont hauts | soit haut

  Language club:
    title: Club de langues
    states: [Assidu, Occasionnel, Inactif]
    context: >
      Chaque semaine, chacun des membres d’un club de langues s’exerce tous les jours, de temps en temps ou pas du
      tout.
    subject: un membre
    step: semaine
    later: la semaine suivante
    initially: Au début du trimestre
    phrases:
      Assidu: s’exerce tous les jours | s’exercent tous les jours | s’exerce tous les jours
      Occasionnel: s’exerce de temps en temps | s’exercent de temps en temps | s’exerce de temps en temps
      Inactif: ne s’exerce pas | ne s’exercent pas | ne s’exerce pas

  Archer:
    title: Tir à l’arc
    states: [Réussi, Manqué]
    context: Une archère vise le centre d’une cible. Sa réussite à un tir dépend du résultat du tir précédent.
    subject: l’archère
    step: tir
    later: au tir suivant
    pronoun: elle
    phrases:
      Réussi: atteint le centre | atteignent le centre | atteigne le centre
      Manqué: manque le centre | manquent le centre | manque le centre

  Solar panels:
    title: Panneaux solaires
    states: [Solaire, Classique]
    context: Chaque année, on recense les maisons d’un grand lotissement qui sont équipées de panneaux solaires.
    subject: une maison
    step: année
    later: l’année suivante
    initially: Cette année
    phrases:
      Solaire: a des panneaux | ont des panneaux | ait des panneaux
      Classique: n’a pas de panneaux | n’ont pas de panneaux | n’ait pas de panneaux
