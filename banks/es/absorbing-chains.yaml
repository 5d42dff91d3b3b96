title: Cadenas absorbentes y comportamiento a largo plazo
description: Clasificación de cadenas, probabilidades de absorción y número esperado de pasos
questions:
  Phone battery:
    title: Batería de un teléfono
    context: La batería de un teléfono se revisa cada seis meses y se clasifica como buena, gastada o inservible.
    subject: la batería
    step: semestre
    later: seis meses después
    states: [Buena, Gastada, Inservible]
    phrases:
      Buena: está en buen estado | están en buen estado | esté en buen estado
      Gastada: está gastada | están gastadas | esté gastada
      Inservible: está inservible | están inservibles | esté inservible

  Board game token:
    title: Ficha de un juego de mesa
    context: >
      En un juego de mesa, una ficha se mueve entre tres casillas: el castillo, el bosque y el pantano.
    subject: la ficha
    step: turno
    later: en el turno siguiente
    states: [Castillo, Bosque, Pantano]
    phrases:
      Castillo: está en el castillo | están en el castillo | esté en el castillo
      Bosque: está en el bosque | están en el bosque | esté en el bosque
      Pantano: está en el pantano | están en el pantano | esté en el pantano

  Patrol robot:
    title: Robot de vigilancia
    context: Un robot vigila cuatro zonas de un almacén y comunica su posición una vez por minuto.
    subject: el robot
    step: minuto
    later: un minuto después
    states: [Muelle, Pasillo, Oficina, Patio]
    phrases:
      Muelle: está en el muelle | están en el muelle | esté en el muelle
      Pasillo: está en el pasillo | están en el pasillo | esté en el pasillo
      Oficina: está en la oficina | están en la oficina | esté en la oficina
      Patio: está en el patio | están en el patio | esté en el patio

  Manuscript:
    title: Manuscrito
    context: >
      Cada mes, un relato enviado a una revista está en manos de un lector o de la editora, hasta que es aceptado o
      rechazado.
    subject: un relato
    step: mes
    later: al mes siguiente
    states: [Lector, Editora, Aceptado, Rechazado]
    phrases:
      Lector: está en manos de un lector | están en manos de un lector | esté en manos de un lector
      Editora: está en manos de la editora | están en manos de la editora | esté en manos de la editora
      Aceptado: es aceptado | son aceptados | sea aceptado
      Rechazado: es rechazado | son rechazados | sea rechazado

  Apprenticeship:
    title: Aprendiz de vidriero
    context: >
      Al final de cada año, un aprendiz de vidriero está en el nivel básico, está en el nivel avanzado, se ha titulado
      o ha abandonado el oficio.
    subject: un aprendiz
    step: año
    later: al año siguiente
    states: [Básico, Avanzado, Titulado, Abandono]
    phrases:
      Básico: está en el nivel básico | están en el nivel básico | esté en el nivel básico
      Avanzado: está en el nivel avanzado | están en el nivel avanzado | esté en el nivel avanzado
      Titulado: se ha titulado | se han titulado | se haya titulado
      Abandono: ha abandonado el oficio | han abandonado el oficio | haya abandonado el oficio

  Frog:
    title: La rana
    context: Cada minuto, una rana se queda donde está o salta entre un tronco, un nenúfar y la orilla de su estanque.
    subject: la rana
    step: minuto
    later: un minuto después
    states: [Tronco, Nenúfar, Orilla]
    phrases:
      Tronco: está en el tronco | están en el tronco | esté en el tronco
      Nenúfar: está en el nenúfar | están en el nenúfar | esté en el nenúfar
      Orilla: está en la orilla | están en la orilla | esté en la orilla
