title: "Cadenas de Markov: preguntas de respuesta corta"
description: Una prueba tipo examen de cinco preguntas cortas, para unos 45 minutos
instructions: Se necesita una calculadora de pantalla gráfica. Muestre el procedimiento seguido.
questions:
  Special loaf:
    title: El pan del día
    context: Cada mañana, un panadero hornea un pan especial, que puede ser de centeno, de espelta o de aceitunas.
    subject: el panadero
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Centeno, Espelta, Aceitunas]
    phrases:
      Centeno: hornea pan de centeno | hornean pan de centeno | hornee pan de centeno
      Espelta: hornea pan de espelta | hornean pan de espelta | hornee pan de espelta
      Aceitunas: hornea pan de aceitunas | hornean pan de aceitunas | hornee pan de aceitunas

  River level:
    title: Nivel de un río
    context: Cada semana, el nivel de un río se clasifica como bajo, normal o alto.
    subject: el nivel del río
    step: semana
    later: a la semana siguiente
    initially: Esta semana
    states: [Bajo, Normal, Alto]
    phrases:
      Bajo: es bajo | son bajos | sea bajo
      Normal: es normal | son normales | sea normal
      Alto: es alto | son altos | sea alto

  Language club:
    title: Club de idiomas
    context: >
      Cada semana, los socios de un club de idiomas se clasifican en constantes (practican a diario), ocasionales
      (practican a veces) e inactivos (no practican).
    subject: un socio
    step: semana
    later: a la semana siguiente
    initially: Al comienzo del curso
    states: [Constante, Ocasional, Inactivo]
    phrases:
      Constante: practica a diario | practican a diario | practique a diario
      Ocasional: practica a veces | practican a veces | practique a veces
      Inactivo: no practica | no practican | no practique

  Archer:
    title: La arquera
    context: >
      La probabilidad de que una arquera acierte en el centro de la diana depende del resultado de su tiro anterior.
    subject: la arquera
    step: tiro
    later: en el tiro siguiente
    states: [Acierto, Fallo]
    phrases:
      Acierto: acierta | aciertan | acierte
      Fallo: falla | fallan | falle

  Solar panels:
    title: Paneles solares
    context: Cada año se registra qué casas de un gran barrio residencial tienen paneles solares y cuáles no.
    subject: una casa
    step: año
    later: al año siguiente
    initially: Este año
    states: [Con paneles, Sin paneles]
    phrases:
      Con paneles: tiene paneles | tienen paneles | tenga paneles
      Sin paneles: está sin paneles | están sin paneles | esté sin paneles
