title: Chaînes absorbantes et comportement à long terme
description: Nature d’une chaîne, probabilités d’absorption et nombre moyen d’étapes
questions:
  Phone battery:
    title: Batterie de téléphone
    states: [Bonne, Usée, Morte]
    context: La batterie d’un téléphone est contrôlée tous les six mois. Elle est alors déclarée bonne, usée ou morte.
    subject: la batterie
    step: contrôle
    later: au contrôle suivant
    phrases:
      Bonne: est bonne | sont bonnes | soit bonne
      Usée: est usée | sont usées | soit usée
      Morte: est morte | sont mortes | soit morte

  Board game token:
    title: Jeu de plateau
    states: [Château, Forêt, Marais]
    context: "Dans un jeu de plateau, un pion se déplace entre trois cases : Château, Forêt et Marais."
    subject: le pion
    step: tour
    later: au tour suivant
    phrases:
      Château: est sur la case Château | sont sur la case Château | soit sur la case Château
      Forêt: est sur la case Forêt | sont sur la case Forêt | soit sur la case Forêt
      Marais: est sur la case Marais | sont sur la case Marais | soit sur la case Marais

  Patrol robot:
    title: Robot de surveillance
    states: [Quai, Allée, Bureau, Cour]
    context: Un robot surveille quatre zones d’un entrepôt et signale sa position toutes les minutes.
    subject: le robot
    step: minute
    later: une minute plus tard
    phrases:
      Quai: est sur le quai | sont sur le quai | soit sur le quai
      Allée: est dans l’allée | sont dans l’allée | soit dans l’allée
      Bureau: est dans le bureau | sont dans le bureau | soit dans le bureau
      Cour: est dans la cour | sont dans la cour | soit dans la cour

  Manuscript:
    title: Manuscrit
    states: [Lecteur, Éditrice, Accepté, Refusé]
    context: >
      Chaque mois, un manuscrit envoyé à une revue se trouve chez un lecteur ou chez l’éditrice, jusqu’à ce qu’il
      soit accepté ou refusé.
    subject: un manuscrit
    step: mois
    later: le mois suivant
    phrases:
      Lecteur: est chez un lecteur | sont chez un lecteur | soit chez un lecteur
      Éditrice: est chez l’éditrice | sont chez l’éditrice | soit chez l’éditrice
      Accepté: est accepté | sont acceptés | soit accepté
      Refusé: est refusé | sont refusés | soit refusé

  Apprenticeship:
    title: Apprentissage
    states: [Débutant, Confirmé, Diplômé, Abandon]
    context: >
      À la fin de chaque année, un apprenti souffleur de verre est débutant, confirmé ou diplômé, ou bien il a
      abandonné le métier.
    subject: un apprenti
    step: année
    later: l’année suivante
    phrases:
      Débutant: est débutant | sont débutants | soit débutant
      Confirmé: est confirmé | sont confirmés | soit confirmé
      Diplômé: est diplômé | sont diplômés | soit diplômé
      Abandon: a abandonné | ont abandonné | ait abandonné

  Frog:
    title: Grenouille
    states: [Tronc, Nénuphar, Berge]
    context: >
      Dans une mare, une grenouille se tient sur un tronc, sur un nénuphar ou sur la berge. Chaque minute, elle
      reste sur place ou saute vers l’un des deux autres endroits.
    subject: la grenouille
    step: minute
    later: une minute plus tard
    phrases:
      Tronc: est sur le tronc | sont sur le tronc | soit sur le tronc
      Nénuphar: est sur le nénuphar | sont sur le nénuphar | soit sur le nénuphar
      Berge: est sur la berge | sont sur la berge | soit sur la berge
