title: "Cadenas de Markov: cuestionario rápido"
description: Cuatro preguntas breves para diez minutos, que un aula virtual puede corregir automáticamente
questions:
  Cat flap:
    title: El gato
    context: Cada hora se anota si un gato está dentro o fuera de casa.
    subject: el gato
    step: hora
    later: una hora después
    states: [Dentro, Fuera]
    phrases:
      Dentro: está dentro de casa | están dentro de casa | esté dentro de casa
      Fuera: está fuera de casa | están fuera de casa | esté fuera de casa

  Crossword:
    title: El crucigrama
    context: Cada día, de camino al trabajo, un pasajero termina el crucigrama o se rinde.
    subject: el pasajero
    step: día
    later: al día siguiente
    states: [Termina, Se rinde]
    phrases:
      Termina: termina el crucigrama | terminan el crucigrama | termine el crucigrama
      Se rinde: se rinde | se rinden | se rinda

  Foraging bees:
    title: Abejas recolectoras
    context: Todos los días, cada abeja recolectora de una colmena visita el trébol o la lavanda.
    subject: una abeja
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Trébol, Lavanda]
    phrases:
      Trébol: visita el trébol | visitan el trébol | visite el trébol
      Lavanda: visita la lavanda | visitan la lavanda | visite la lavanda

  Sea state:
    title: Estado del mar
    context: Cada hora, desde un faro se registra si el mar está tranquilo, picado o bravo.
    subject: el mar
    step: hora
    later: una hora después
    states: [Tranquilo, Picado, Bravo]
    phrases:
      Tranquilo: está tranquilo | están tranquilos | esté tranquilo
      Picado: está picado | están picados | esté picado
      Bravo: está bravo | están bravos | esté bravo
