title: "Cadenas de Markov: primera clase"
description: De menor a mayor dificultad, dos ejemplos para toda la clase y dos con datos distintos para cada alumno
instructions: >
  Las preguntas 1 y 4 son iguales para toda la clase. En las preguntas 2 y 3, cada alumno tiene sus propios datos.
questions:
  Garden robin:
    title: El gorrión del jardín
    context: Una vez por minuto, una cámara registra si un gorrión está en el comedero o en el arbusto.
    subject: el gorrión
    step: minuto
    later: un minuto después
    states: [Comedero, Arbusto]
    phrases:
      Comedero: está en el comedero | están en el comedero | esté en el comedero
      Arbusto: está en el arbusto | están en el arbusto | esté en el arbusto
    prompts:
      Find the steady state vector by solving equations. Compare it with $T^{100}$.: >
        Halle el vector de estado estable resolviendo un sistema de ecuaciones. Compárelo con $T^{100}$.

  Walk or cycle:
    title: A pie o en bicicleta
    context: Cada día de clase, una alumna va al colegio a pie o en bicicleta.
    subject: la alumna
    step: día
    later: al día siguiente
    initially: Hoy
    states: [A pie, Bicicleta]
    phrases:
      A pie: va a pie | van a pie | vaya a pie
      Bicicleta: va en bicicleta | van en bicicleta | vaya en bicicleta

  Hamster:
    title: El hámster
    context: Una vez por hora, un sensor detecta si un hámster está en el nido, en la rueda o en el comedero.
    subject: el hámster
    step: hora
    later: una hora después
    states: [Nido, Rueda, Comedero]
    phrases:
      Nido: está en el nido | están en el nido | esté en el nido
      Rueda: está en la rueda | están en la rueda | esté en la rueda
      Comedero: está en el comedero | están en el comedero | esté en el comedero

  Blinking molecule:
    title: La molécula que parpadea
    context: >
      Una molécula de colorante se filma al microscopio, fotograma a fotograma. En cada fotograma, la molécula brilla
      (Encendida), ha dejado de brillar por el momento (Apagada) o ha dejado de brillar para siempre (Agotada).
    subject: la molécula
    step: fotograma
    later: en el fotograma siguiente
    states: [Encendida, Apagada, Agotada]
    phrases:
      Encendida: está encendida | están encendidas | esté encendida
      Apagada: está apagada | están apagadas | esté apagada
      Agotada: está agotada | están agotadas | esté agotada
