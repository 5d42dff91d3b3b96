title: Estados futuros
description: Vectores de estado, potencias, números esperados, caminos y poblaciones con incorporaciones
questions:
  Mountain summit:
    title: La cumbre
    context: Cada día, al amanecer, un guardabosques anota si la cumbre de una montaña está despejada o nublada.
    subject: la cumbre
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Despejada, Nublada]
    phrases:
      Despejada: está despejada | están despejadas | esté despejada
      Nublada: está nublada | están nubladas | esté nublada

  Goalkeeper:
    title: El portero
    context: En un entrenamiento, un portero afronta un penalti tras otro, y en cada uno se tira a la izquierda o a la derecha.
    subject: el portero
    step: penalti
    later: en el penalti siguiente
    states: [Izquierda, Derecha]
    phrases:
      Izquierda: se tira a la izquierda | se tiran a la izquierda | se tire a la izquierda
      Derecha: se tira a la derecha | se tiran a la derecha | se tire a la derecha

  Library books:
    title: Libros de la biblioteca
    context: Cada semana, cada libro de una biblioteca escolar está en la estantería o en préstamo.
    subject: un libro
    step: semana
    later: a la semana siguiente
    initially: Esta semana
    states: [Estantería, Préstamo]
    phrases:
      Estantería: está en la estantería | están en la estantería | esté en la estantería
      Préstamo: está en préstamo | están en préstamo | esté en préstamo

  Hire scooters:
    title: Bicicletas de alquiler
    context: >
      Una ciudad costera tiene bicicletas eléctricas de alquiler. Cada noche, todas se dejan en el muelle, en la
      estación o en el parque.
    subject: una bicicleta
    step: noche
    later: a la noche siguiente
    initially: Esta noche
    states: [Muelle, Estación, Parque]
    phrases:
      Muelle: está en el muelle | están en el muelle | esté en el muelle
      Estación: está en la estación | están en la estación | esté en la estación
      Parque: está en el parque | están en el parque | esté en el parque

  Digital tickets:
    title: Abonos digitales
    context: Una empresa de autobuses vende abonos mensuales, que pueden ser de papel o digitales.
    subject: un pasajero
    step: mes
    later: al mes siguiente
    states: [Papel, Digital]
    phrases:
      Papel: usa el abono de papel | usan el abono de papel | use el abono de papel
      Digital: usa el abono digital | usan el abono digital | use el abono digital

  Chess openings:
    title: Aperturas de ajedrez
    context: >
      Una ajedrecista juega una partida al día, y la abre con el peón de rey, con el peón de dama o con un caballo.
    subject: la ajedrecista
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Rey, Dama, Caballo]
    phrases:
      Rey: abre con el peón de rey | abren con el peón de rey | abra con el peón de rey
      Dama: abre con el peón de dama | abren con el peón de dama | abra con el peón de dama
      Caballo: abre con un caballo | abren con un caballo | abra con un caballo

  Trout farm:
    title: Criadero de truchas
    context: >
      Los dos estanques de un criadero de truchas están unidos por un canal, por el que los peces nadan libremente.
    subject: una trucha
    step: semana
    later: a la semana siguiente
    states: [Superior, Inferior]
    phrases:
      Superior: está en el estanque superior | están en el estanque superior | esté en el estanque superior
      Inferior: está en el estanque inferior | están en el estanque inferior | esté en el estanque inferior
