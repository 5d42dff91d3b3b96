title: Estados estables
description: Sistemas de ecuaciones, fracciones exactas, cantidades a largo plazo y probabilidades desconocidas
questions:
  Two choices:
    title: Dos opciones
    states: [Primera, Segunda]
    contexts:
      - context: Cada día, un bibliotecario pide sopa o ensalada para almorzar.
        subject: el bibliotecario
        step: día
        later: al día siguiente
        states: [Sopa, Ensalada]
        phrases:
          Sopa: pide sopa | piden sopa | pida sopa
          Ensalada: pide ensalada | piden ensalada | pida ensalada
      - context: Cada domingo, una corredora entrena en la pista o en la montaña.
        subject: la corredora
        step: semana
        later: el domingo siguiente
        states: [Pista, Montaña]
        phrases:
          Pista: entrena en la pista | entrenan en la pista | entrene en la pista
          Montaña: entrena en la montaña | entrenan en la montaña | entrene en la montaña

  Arcade ghost:
    title: El fantasma del videojuego
    context: En un videojuego, un fantasma ronda por el sótano, el salón y la torre de un castillo.
    subject: el fantasma
    step: turno
    later: en el turno siguiente
    states: [Sótano, Salón, Torre]
    phrases:
      Sótano: está en el sótano | están en el sótano | esté en el sótano
      Salón: está en el salón | están en el salón | esté en el salón
      Torre: está en la torre | están en la torre | esté en la torre

  Wind turbine:
    title: El aerogenerador
    context: Cada hora, la producción de un aerogenerador se clasifica como nula, baja o alta.
    subject: la producción
    step: hora
    later: una hora después
    states: [Nula, Baja, Alta]
    phrases:
      Nula: es nula | son nulas | sea nula
      Baja: es baja | son bajas | sea baja
      Alta: es alta | son altas | sea alta

  Vegetable boxes:
    title: Cajas de verduras
    context: >
      Una granja reparte cajas de verduras a domicilio. Todos los meses, cada cliente elige una caja pequeña, mediana
      o grande.
    subject: un cliente
    step: mes
    later: al mes siguiente
    states: [Pequeña, Mediana, Grande]
    phrases:
      Pequeña: elige la caja pequeña | eligen la caja pequeña | elija la caja pequeña
      Mediana: elige la caja mediana | eligen la caja mediana | elija la caja mediana
      Grande: elige la caja grande | eligen la caja grande | elija la caja grande

  Grazing goat:
    title: La cabra
    context: Cada día, una cabra pasta en un prado o en un risco cercano.
    subject: la cabra
    step: día
    later: al día siguiente
    states: [Prado, Risco]
    phrases:
      Prado: está en el prado | están en el prado | esté en el prado
      Risco: está en el risco | están en el risco | esté en el risco

  Museum guide:
    title: El guía del museo
    context: El guía de un museo se mueve entre tres salas y pasa cada cuarto de hora en una de ellas.
    subject: el guía
    step: cuarto de hora
    later: un cuarto de hora después
    states: [Fósiles, Mapas, Relojes]
    phrases:
      Fósiles: está en la sala de los fósiles | están en la sala de los fósiles | esté en la sala de los fósiles
      Mapas: está en la sala de los mapas | están en la sala de los mapas | esté en la sala de los mapas
      Relojes: está en la sala de los relojes | están en la sala de los relojes | esté en la sala de los relojes
