# A planet is a template and the seed of its land. The level's own seed then lays a mission on it.
format: 1
options:
  template: [desert, snow, jungle]
  planet:
    uncharted: {} # new land for every seed, of any template
    Kharif: { template: desert, seeds: { land: 4101 } }
    Ochre: { template: desert, seeds: { land: 977 } }
    Tamarisk: { template: desert, seeds: { land: 2630 } }
    Zenith: { template: desert, seeds: { land: 58 } }
    Hiemal: { template: snow, seeds: { land: 7712 } }
    Rime: { template: snow, seeds: { land: 315 } }
    Skarn: { template: snow, seeds: { land: 6048 } }
    Vintra: { template: snow, seeds: { land: 1290 } }
    Liana: { template: jungle, seeds: { land: 8823 } }
    Monsoon: { template: jungle, seeds: { land: 461 } }
    Quetzal: { template: jungle, seeds: { land: 3907 } }
    Verdance: { template: jungle, seeds: { land: 5524 } }
