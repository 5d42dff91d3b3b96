title: Valores propios y cadenas de Markov
description: Valores propios, vectores propios, diagonalización y fórmulas en función de n, con sus límites
questions:
  Night bus:
    title: El autobús nocturno
    context: Cada noche, el último autobús llega puntual o con retraso.
    subject: el autobús
    step: noche
    later: a la noche siguiente
    states: [Puntual, Retraso]
    phrases:
      Puntual: llega puntual | llegan puntuales | llegue puntual
      Retraso: llega con retraso | llegan con retraso | llegue con retraso

  Remote working:
    title: Teletrabajo
    context: Cada día, una diseñadora trabaja en casa o en el estudio.
    subject: la diseñadora
    step: día
    later: al día siguiente
    initially: Hoy
    states: [Casa, Estudio]
    phrases:
      Casa: trabaja en casa | trabajan en casa | trabaje en casa
      Estudio: trabaja en el estudio | trabajan en el estudio | trabaje en el estudio

  Seal colony:
    title: Colonia de focas
    context: Cada primavera, las focas de una colonia se reparten entre la playa norte y la playa sur de una isla.
    subject: una foca
    step: año
    later: al año siguiente
    initially: Este año
    states: [Norte, Sur]
    phrases:
      Norte: acude a la playa norte | acuden a la playa norte | acuda a la playa norte
      Sur: acude a la playa sur | acuden a la playa sur | acuda a la playa sur

  Thermostat:
    title: El termostato
    context: Cada hora, un termostato ajusta la calefacción de un invernadero al nivel bajo, medio o alto.
    subject: la calefacción
    step: hora
    later: una hora después
    states: [Bajo, Medio, Alto]
    phrases:
      Bajo: está en el nivel bajo | están en el nivel bajo | esté en el nivel bajo
      Medio: está en el nivel medio | están en el nivel medio | esté en el nivel medio
      Alto: está en el nivel alto | están en el nivel alto | esté en el nivel alto
