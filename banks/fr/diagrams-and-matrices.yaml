title: Graphes probabilistes et matrices de transition
description: Passer d’un énoncé à un graphe, à un tableau ou à une matrice, et interpréter les coefficients
questions:
  Ferry crossing:
    title: Traversée en bac
    states: [Maintenue, Annulée]
    context: Chaque matin, la traversée vers une petite île est soit maintenue, soit annulée à cause du vent.
    subject: la traversée
    step: jour
    later: le lendemain
    phrases:
      Maintenue: est maintenue | sont maintenues | soit maintenue
      Annulée: est annulée | sont annulées | soit annulée

  Playlist:
    title: Liste de lecture
    states: [Jazz, Folk, Soul]
    context: >
      Une application musicale diffuse du jazz, du folk et de la soul. Le style de chaque morceau ne dépend que de
      celui du morceau précédent.
    subject: l’application
    step: morceau
    later: au morceau suivant
    pronoun: elle
    phrases:
      Jazz: diffuse du jazz | diffusent du jazz | diffuse du jazz
      Folk: diffuse du folk | diffusent du folk | diffuse du folk
      Soul: diffuse de la soul | diffusent de la soul | diffuse de la soul

  Lift:
    title: Ascenseur
    states: [Sous-sol, Hall, Galerie]
    context: >
      L’ascenseur d’une bibliothèque dessert le sous-sol, le hall et la galerie. Sa position est relevée toutes les
      minutes.
    subject: l’ascenseur
    step: minute
    later: une minute plus tard
    pronoun: il
    phrases:
      Sous-sol: est au sous-sol | sont au sous-sol | soit au sous-sol
      Hall: est au niveau du hall | sont au niveau du hall | soit au niveau du hall
      Galerie: est au niveau de la galerie | sont au niveau de la galerie | soit au niveau de la galerie

  Allotment:
    title: Potager
    states: [Haricots, Oignons, Courges]
    context: Chaque année, un jardinier cultive sur une même parcelle des haricots, des oignons ou des courges.
    subject: le jardinier
    step: année
    later: l’année suivante
    phrases:
      Haricots: cultive des haricots | cultivent des haricots | cultive des haricots
      Oignons: cultive des oignons | cultivent des oignons | cultive des oignons
      Courges: cultive des courges | cultivent des courges | cultive des courges

  Office printer:
    title: Imprimante
    states: [En service, Bloquée]
    context: Au début de chaque heure, l’imprimante d’un bureau est soit en service, soit bloquée.
    subject: l’imprimante
    step: heure
    later: une heure plus tard
    pronoun: elle
    phrases:
      En service: est en service | sont en service | soit en service
      Bloquée: est bloquée | sont bloquées | soit bloquée

  Is it a transition matrix?:
    title: Est-ce une matrice de transition ?
    states: [A, B, C]
    context: Un élève propose la matrice $M$ pour une chaîne de Markov à trois états.

  Penalty kicks:
    title: Tirs au but
    states: [Gauche, Centre, Droite]
    context: À chaque tir au but, une footballeuse vise à gauche, au centre ou à droite.
    subject: la footballeuse
    step: tir
    later: au tir suivant
    phrases:
      Gauche: vise à gauche | visent à gauche | vise à gauche
      Centre: vise au centre | visent au centre | vise au centre
      Droite: vise à droite | visent à droite | vise à droite
