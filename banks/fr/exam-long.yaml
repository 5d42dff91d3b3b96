title: "Chaînes de Markov : problèmes"
description: Un sujet de type examen en trois problèmes, pour environ une heure
instructions: Une calculatrice à écran graphique est nécessaire. Détaillez vos calculs.
questions:
  Reusable cups:
    title: Gobelets réutilisables
    states: [Bibliothèque, Cantine, Gymnase]
    context: >
      Une université prête des gobelets réutilisables. Chaque soir, tous les gobelets ont été rapportés à la
      bibliothèque, à la cantine ou au gymnase.
    subject: un gobelet
    step: jour
    later: le lendemain soir
    initially: Ce soir
    phrases:
      Bibliothèque: est à la bibliothèque | sont à la bibliothèque | soit à la bibliothèque
      Cantine: est à la cantine | sont à la cantine | soit à la cantine
      Gymnase: est au gymnase | sont au gymnase | soit au gymnase

  Noisy signal:
    title: Signal bruité
    states: [Haut, Bas]
    context: >
      Un signal, qui est au niveau haut ou au niveau bas, est transmis par une suite de relais. Chaque relais peut
      inverser le signal avant de le transmettre.
    subject: le signal
    step: relais
    later: au relais suivant
    phrases:
      Haut: est au niveau haut | sont au niveau haut | soit au niveau haut
      Bas: est au niveau bas | sont au niveau bas | soit au niveau bas

  Lifeguard:
    title: Surveillance des baignades
    states: [Plage, Lac, Piscine]
    context: >
      Chaque jour, une sauveteuse est affectée à la plage, au lac ou à la piscine. Son affectation ne dépend que de
      celle de la veille.
    subject: la sauveteuse
    step: jour
    later: le lendemain
    initially: Aujourd’hui
    phrases:
      Plage: travaille à la plage | travaillent à la plage | travaille à la plage
      Lac: travaille au lac | travaillent au lac | travaille au lac
      Piscine: travaille à la piscine | travaillent à la piscine | travaille à la piscine
