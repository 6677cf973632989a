import levelwright from 'levelwright/vite';

export default { base: './', plugins: [levelwright()] };
