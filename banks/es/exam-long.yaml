title: "Cadenas de Markov: preguntas de respuesta larga"
description: Una prueba tipo examen de tres preguntas largas, para una hora aproximadamente
instructions: Se necesita una calculadora de pantalla gráfica. Muestre el procedimiento seguido.
questions:
  Reusable cups:
    title: Vasos reutilizables
    context: >
      Una universidad presta vasos reutilizables. Al final de cada día, todos los vasos se han devuelto en la
      biblioteca, en el comedor o en el gimnasio.
    subject: un vaso
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Biblioteca, Comedor, Gimnasio]
    phrases:
      Biblioteca: está en la biblioteca | están en la biblioteca | esté en la biblioteca
      Comedor: está en el comedor | están en el comedor | esté en el comedor
      Gimnasio: está en el gimnasio | están en el gimnasio | esté en el gimnasio

  Noisy signal:
    title: Señal con ruido
    context: >
      Una señal, que puede ser alta o baja, se transmite a lo largo de una línea de repetidores. Cada repetidor puede
      invertir la señal antes de retransmitirla.
    subject: la señal
    step: retransmisión
    later: tras la retransmisión siguiente
    states: [Alta, Baja]
    phrases:
      Alta: es alta | son altas | sea alta
      Baja: es baja | son bajas | sea baja

  Lifeguard:
    title: La socorrista
    context: >
      Cada día, una socorrista es destinada a la playa, al lago o a la piscina. Su destino depende únicamente de dónde
      trabajó el día anterior.
    subject: la socorrista
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Playa, Lago, Piscina]
    phrases:
      Playa: trabaja en la playa | trabajan en la playa | trabaje en la playa
      Lago: trabaja en el lago | trabajan en el lago | trabaje en el lago
      Piscina: trabaja en la piscina | trabajan en la piscina | trabaje en la piscina
