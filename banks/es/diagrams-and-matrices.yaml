title: Diagramas y matrices de transición
description: Paso entre enunciados, diagramas, tablas y matrices, y significado de sus elementos
questions:
  Ferry crossing:
    title: El barco a la isla
    context: Cada mañana, el barco que va a una pequeña isla zarpa, salvo que el viento lo obligue a quedarse en el puerto.
    subject: el barco
    step: día
    later: al día siguiente
    states: [Zarpa, No zarpa]
    phrases:
      Zarpa: zarpa | zarpan | zarpe
      No zarpa: se queda en el puerto | se quedan en el puerto | se quede en el puerto

  Playlist:
    title: Lista de reproducción
    context: >
      Una aplicación de música reproduce jazz, folk y soul. El estilo de cada canción depende únicamente del estilo de
      la anterior, y cada cambio de canción es un paso.
    subject: la aplicación
    step: paso
    later: en la canción siguiente
    states: [Jazz, Folk, Soul]
    phrases:
      Jazz: reproduce jazz | reproducen jazz | reproduzca jazz
      Folk: reproduce folk | reproducen folk | reproduzca folk
      Soul: reproduce soul | reproducen soul | reproduzca soul

  Lift:
    title: El ascensor
    context: >
      El ascensor de una biblioteca comunica el sótano, el vestíbulo y la galería. Su posición se registra una vez por
      minuto.
    subject: el ascensor
    step: minuto
    later: un minuto después
    states: [Sótano, Vestíbulo, Galería]
    phrases:
      Sótano: está en el sótano | están en el sótano | esté en el sótano
      Vestíbulo: está en el vestíbulo | están en el vestíbulo | esté en el vestíbulo
      Galería: está en la galería | están en la galería | esté en la galería

  Allotment:
    title: El huerto
    context: Cada año, un agricultor siembra habas, cebollas o calabazas en una parcela de su huerto.
    subject: el agricultor
    step: año
    later: al año siguiente
    states: [Habas, Cebollas, Calabazas]
    phrases:
      Habas: siembra habas | siembran habas | siembre habas
      Cebollas: siembra cebollas | siembran cebollas | siembre cebollas
      Calabazas: siembra calabazas | siembran calabazas | siembre calabazas

  Office printer:
    title: La impresora
    context: Al comienzo de cada hora, la impresora de una oficina está operativa o atascada.
    subject: la impresora
    step: hora
    later: una hora después
    states: [Operativa, Atascada]
    phrases:
      Operativa: está operativa | están operativas | esté operativa
      Atascada: está atascada | están atascadas | esté atascada

  Is it a transition matrix?:
    title: ¿Es una matriz de transición?
    context: Un alumno escribe la matriz $M$ para una cadena de Markov de tres estados.
    states: [A, B, C]

  Penalty kicks:
    title: Penaltis
    context: Una futbolista lanza cada penalti a la izquierda, al centro o a la derecha.
    subject: la futbolista
    step: lanzamiento
    later: en el lanzamiento siguiente
    states: [Izquierda, Centro, Derecha]
    phrases:
      Izquierda: lanza a la izquierda | lanzan a la izquierda | lance a la izquierda
      Centro: lanza al centro | lanzan al centro | lance al centro
      Derecha: lanza a la derecha | lanzan a la derecha | lance a la derecha
