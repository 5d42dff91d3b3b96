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
